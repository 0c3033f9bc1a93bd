// The memory of a visit's first worker, once it has loaded the game. The next visit that begins with the same rules
// copies it back, and need not wait for Scryer to compile itself and them.

/**
 * @typedef {{ memory: WebAssembly.Memory, __wbindgen_externrefs: WebAssembly.Table }} Instance
 * @typedef {{ global: string } | { bytes: number } | { plain?: boolean | null }} Handle
 * @typedef {{ key: string, handles: Handle[], bytes: ArrayBuffer }} Snapshot
 */

const MOST_BYTES = 96 << 20;
const PAGE = 1 << 16;
const BUILD = new URL(".", import.meta.url).href;
/** One for all builds, so that each replaces the last. */
const ADDRESS = new URL("../snapshot", import.meta.url).href;
/** The objects that Rust's libraries hold on to. */
const GLOBALS = /** @type {Record<string, unknown>} */ ({ self, performance, crypto });

/** Plain http has no caches, and a private window may refuse them. */
const store = async () => caches.open("tictaclog-snapshots");

/** @param {unknown} value @returns {Handle} */
function describe(value) {
  const global = Object.keys(GLOBALS).find((name) => GLOBALS[name] === value);
  if (global) return { global };
  if (value instanceof Uint8Array) return { bytes: value.length };
  if (value === undefined || value === null || typeof value === "boolean") return { plain: value };
  throw new Error(`a snapshot cannot hold ${value}`);
}

/** @param {Handle} handle */
const rebuild = (handle) => ("global" in handle ? GLOBALS[handle.global] : "bytes" in handle ? new Uint8Array(handle.bytes) : handle.plain);

/** @returns {Promise<Snapshot | undefined>} */
export async function read() {
  const response = await (await store()).match(ADDRESS);
  const { build, key, handles } = JSON.parse(response?.headers.get("About") ?? "{}");
  return response && build === BUILD ? { key, handles, bytes: await response.arrayBuffer() } : undefined;
}

/** Between two calls of the instance. @param {Instance} instance @param {string} key */
export async function write({ memory, __wbindgen_externrefs: table }, key) {
  if (memory.buffer.byteLength > MOST_BYTES) return;
  const handles = Array.from({ length: table.length }, (_, place) => describe(table.get(place)));
  const copy = new Response(new Blob([memory.buffer]), { headers: { About: JSON.stringify({ build: BUILD, key, handles }) } });
  await (await store()).put(ADDRESS, copy);
}

/** @param {Instance} instance @param {Snapshot} snapshot */
export function restore({ memory, __wbindgen_externrefs: table }, { handles, bytes }) {
  memory.grow(Math.max(0, bytes.byteLength - memory.buffer.byteLength) / PAGE);
  new Uint8Array(memory.buffer).set(new Uint8Array(bytes));
  table.grow(Math.max(0, handles.length - table.length));
  handles.forEach((handle, place) => table.set(place, rebuild(handle)));
}

export const discard = async () => (await store()).delete(ADDRESS);
