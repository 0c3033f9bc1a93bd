// What the page's `host` and a worker's have in common.

export const common = {
  random: Math.random,
  /** @param {Uint8Array} bytes @param {string} encoding */
  decode: (bytes, encoding) => new TextDecoder(encoding).decode(bytes),
};
