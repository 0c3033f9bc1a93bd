// What wasm-bindgen makes of src/web.rs, so that the scripts can be type-checked without a build.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function open(canvas: HTMLElement, language: string, link?: string): Promise<void>;
export function wake(): void;
export function rules_changed(): void;
export function perform(kind: string, task: string): string;
export function take_output(): string;
export function warm_up(kind: string): void;
