// Compiles the app, and starts its first worker. It imports nothing, so that index.html can run it before the other scripts have come.

/** web/build fills it in. */
const BYTES = Number("@BYTES@");
const WASM = { "Content-Type": "application/wasm" };

async function compile() {
  const response = await fetch(new URL("tictaclog_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const write = (/** @type {Uint8Array} */ chunk) => void (received += chunk.length);
  const drawing = setInterval(() => document.querySelector("progress")?.setAttribute("value", `${received / BYTES}`), 250);
  const counted = navigator.serviceWorker?.controller ? undefined : response.clone().body?.pipeTo(new WritableStream({ write }));
  Promise.allSettled([counted]).then(() => clearInterval(drawing));
  // A browser keeps its compiled code only for the real response, but not every host knows the type.
  const isTyped = response.headers.get("Content-Type") === WASM["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers: WASM }));
}

// A worker cannot start while the page is busy, as it is from the moment that the app has been compiled.
export const firstWorker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: "first" });
/** @type {Promise<WebAssembly.Module>} */
export const compiled = new Promise((done, failed) => {
  firstWorker.addEventListener("error", () => failed(new Error("its worker did not start")));
  compile().then((module) => (firstWorker.postMessage(module), done(module)), failed);
});
