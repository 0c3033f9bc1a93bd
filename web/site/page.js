// Loads the app, and is its `host` on the page (src/platform/browser/host.rs).

import { common } from "./common.js";
import { showFailure, showLoading, uncover } from "./cover.js";
import { compiled, firstWorker } from "./early.js";
import { clipboard, inbox, outbox } from "./exchange.js";
import { Files } from "./files.js";
import { frame } from "./frame.js";
import { Pool } from "./pool.js";
import init, * as app from "./tictaclog.js";
import { Updates, keepWeights } from "./updates.js";

const SHARE = "#share=";
/** In milliseconds, between tries to get WebGL back. */
const RETRY = 1000;

function licences() {
  /** @type {string | undefined} */ let text;
  /** @type {Promise<void> | undefined} */ let asked;
  const take = async (/** @type {Response} */ response) => void (response.ok && ((text = await response.text()), app.wake()));
  return { licences: () => ((asked ??= fetch(new URL("NOTICES.txt", import.meta.url)).then(take, () => {})), text) };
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

/** On a new canvas, and on another whenever the browser takes its WebGL away, as a phone does when apps are switched. */
async function draw() {
  const old = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
  // The first call settles these. egui smooths its own edges.
  canvas.getContext("webgl2", { antialias: false, depth: false, alpha: false });
  old.replaceWith(canvas);
  await app.show(canvas);
  canvas.focus();
  // A hidden page gets no frames, and so waits.
  const redraw = () => requestAnimationFrame(() => draw().catch(() => setTimeout(redraw, RETRY)));
  canvas.addEventListener("webglcontextlost", redraw, { once: true });
}

/** @param {Files} files @param {boolean} hasStarted @param {string} why */
function fail(files, hasStarted, why) {
  const download = () => outbox().download("tictaclog.txt", new TextEncoder().encode(files.asText()));
  showFailure(!hasStarted ? "unfit" : files.flush() ? "crashed" : "unstored", why, download);
}

/** @param {Files} files @param {WebAssembly.Module} module */
async function start(files, module) {
  const updates = new Updates(app.wake);
  const page = { workerFiles: () => files.workerFiles(), wake: app.wake, onWeights: keepWeights, onMissing: () => updates.look() };
  const pool = new Pool(module, firstWorker, page);
  const address = location.href.split("#")[0];
  const crash = (/** @type {string} */ why) => fail(files, true, why);
  const host = { ...common, address: () => address, crash, ...files.host(), ...pool.host(), ...updates.host(), ...licences() };
  Object.assign(globalThis, { host });
  await init({ module_or_path: module });
  Object.assign(host, inbox(files, app.wake), outbox(), clipboard(app.wake), frame(app.wake), closingGuard(files));
  // Whatever has been thrown through the app has left it unfit.
  window.addEventListener("error", ({ error }) => /wasm/.test(error?.stack) && crash(String(error)));

  const link = location.hash.startsWith(SHARE) ? location.hash.slice(SHARE.length) : undefined;
  window.addEventListener("hashchange", () => location.hash.startsWith(SHARE) && location.reload());
  app.open(navigator.language, link);
  // The link's game is stored by now. A reload must go on with it, not open the link again.
  if (link !== undefined && files.flush()) history.replaceState(null, "", address);
  await draw();
  uncover();
  // Storing the site would take the processor from the first game.
  pool.firstReply().then(() => updates.watch());
}

showLoading();
const files = await Files.open(app.rules_changed);
compiled.then((module) => start(files, module)).catch((error) => fail(files, false, String(error)));
