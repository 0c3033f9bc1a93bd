// What wasm-bindgen makes of src/web.rs, so that the scripts can be type-checked without a build.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): import("./snapshot.js").Instance;
export function open(language: string, link?: string): void;
export function show(canvas: HTMLElement): Promise<void>;
export function start_worker(): void;
export function start_prolog(): void;
export function snapshot_key(kind: string, task: string): string | undefined;
export function can_snapshot(): boolean;
export function resume(): void;
export function wake(): void;
export function rules_changed(): void;
export function perform(kind: string, task: string): string;
export function take_output(): string;
export function warm_up(kind: string): void;
