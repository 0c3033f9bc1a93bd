export const wasmBytes: number;
