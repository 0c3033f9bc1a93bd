// Loads the app, and is its `host` on the page (src/platform/browser/host.rs).

import { wasmBytes } from "./build.js";
import { Files } from "./files.js";
import { Pool } from "./pool.js";
import init, * as app from "./tictaclog.js";

const SHARE = "#share=";
/** One more than the app takes, so that it can refuse a larger file without all of it being read. */
const MOST_UPLOADED = 64 * 2 ** 20 + 1;

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

async function compile() {
  const response = await fetch("tictaclog_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      bar.value = received / wasmBytes;
      controller.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** What the user brings in. @param {Files} files */
function inbox(files) {
  /** @type {string[]} */ const uploads = [];
  /** @type {string[]} */ const pastes = [];
  /** @param {FileList | null | undefined} list */
  const take = async (list) => {
    for (const file of [...(list ?? [])]) {
      uploads.push(files.addUpload(file.name, await file.slice(0, MOST_UPLOADED).arrayBuffer()));
    }
    app.wake();
  };
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.onchange = () => take(chooser.files);
  window.addEventListener("dragover", (event) => (event.preventDefault(), event.stopPropagation()), true);
  window.addEventListener("drop", (event) => (event.preventDefault(), event.stopPropagation(), take(event.dataTransfer?.files)), true);
  return {
    askForUpload() {
      chooser.value = "";
      chooser.click();
    },
    takeUpload: () => uploads.shift(),
    askForPaste() {
      // If the browser refuses, Ctrl+V still works.
      navigator.clipboard?.readText().then((text) => (pastes.push(text), app.wake()), () => {});
    },
    takePaste: () => pastes.shift(),
  };
}

/** @param {Blob} svg */
async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(await svg.text())}` });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** What the app gives the user. */
function outbox() {
  /** @type {AudioContext | undefined} */ let audio;
  return {
    /** @param {string} name @param {Uint8Array} content */
    async download(name, content) {
      const blob = new Blob([content.slice()], { type: "application/octet-stream" });
      const href = URL.createObjectURL(/\.png$/i.test(name) ? await pngOf(blob) : blob);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    /** Plain http has no `navigator.clipboard`. @param {string} text */
    copy(text) {
      if (navigator.clipboard) return void navigator.clipboard.writeText(text).catch(() => {});
      /** @param {ClipboardEvent} event */
      const fill = (event) => (event.clipboardData?.setData("text/plain", text), event.preventDefault(), event.stopImmediatePropagation());
      // Not within the user's own copy event, where the command is ignored.
      setTimeout(() => {
        window.addEventListener("copy", fill, true);
        document.execCommand("copy");
        window.removeEventListener("copy", fill, true);
      });
    },
    /** @param {Float32Array} samples @param {number} sampleRate */
    play(samples, sampleRate) {
      if (!navigator.userActivation?.hasBeenActive) return;
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples.slice(), 0);
      // Opening the device takes longer than a frame may.
      setTimeout(() => {
        audio ??= new AudioContext();
        const source = new AudioBufferSourceNode(audio, { buffer });
        source.connect(audio.destination);
        source.start();
      });
    },
    /** Only the lines that are new are added, and so spoken. @param {string} text */
    announce(text) {
      const region = element("#announcements");
      const lines = new Set(text.split("\n"));
      [...region.children].filter((line) => !lines.delete(line.textContent ?? "")).forEach((line) => line.remove());
      region.append(...[...lines].map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    },
  };
}

/** Has the browser ask before the page closes with anything that is not stored. @param {Files} files */
function closingGuard(files) {
  // The app stores what is typed in the frame that shows it.
  let isTyping = false;
  const typed = () => ((isTyping = true), app.wake());
  for (const kind of ["input", "paste"]) window.addEventListener(kind, typed, true);
  window.addEventListener("keydown", ({ key }) => ["Enter", "Tab", "Backspace", "Delete"].includes(key) && typed(), true);
  window.addEventListener("beforeunload", (event) => (!files.flush() || isTyping) && event.preventDefault());
  return { framed: () => void (isTyping = false) };
}

async function start() {
  const [module, files] = await Promise.all([compile(), Files.open(app.rules_changed)]);
  const pool = new Pool(module, () => files.workerFiles(), app.wake);
  const address = location.href.split("#")[0];
  const host = { random: Math.random, address: () => address, ...files.host(), ...pool.host(), ...inbox(files), ...outbox() };
  Object.assign(globalThis, { host });
  await init({ module_or_path: module });
  Object.assign(host, closingGuard(files));

  const link = location.hash.startsWith(SHARE) ? location.hash.slice(SHARE.length) : undefined;
  window.addEventListener("hashchange", () => location.hash.startsWith(SHARE) && location.reload());
  // The first call settles these. egui smooths its own edges.
  document.querySelector("canvas")?.getContext("webgl2", { antialias: false, depth: false, alpha: false });
  await app.open(element("canvas"), navigator.language, link);
  // The link's game is stored by now. A reload must go on with it, not open the link again.
  if (link !== undefined) history.replaceState(null, "", address);
  element("#loading").hidden = true;
  element("canvas").focus();
  // Without one, as on a plain http address, the page works but not offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => {
  element("progress").hidden = true;
  element("#state").textContent = `tictaclog could not start: ${error}. It needs a recent browser with WebGL and WebAssembly.`;
});
