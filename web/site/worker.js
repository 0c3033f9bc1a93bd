// Does the app's tasks, one at a time, and is its `host` in a Web Worker (src/platform/browser/host.rs).

import { common } from "./common.js";
import * as snapshots from "./snapshot.js";
import * as app from "./tictaclog.js";

/**
 * @typedef {{ order: string, patience: number, most: number }
 *   | { told: string, text: string }
 *   | { played: number, planned: number }
 *   | { soFar: string }
 *   | { mailbox: number, letter: string }
 *   | { weights: string }
 *   | { crash: string }
 *   | { reply: string, output: string, cpus: number[] }} Message
 */

/** @param {Message} message */
const send = (message) => postMessage(message);

/** @type {Map<string, string>} */ let files = new Map();
/** @type {Map<string, string>} */ let verdicts = new Map();
/** @type {number[]} */ const mentioned = [];

/** In milliseconds: how often the task's token is tried. */
const GLANCE = 50;
let [token, glanceAt, isCancelled] = ["", 0, false];
let lacksWeights = false;

/** A task cannot wait for a promise. @param {string} address */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.responseText : undefined;
}

const host = {
  ...common,
  isCancelled() {
    if (isCancelled || Date.now() < glanceAt) return isCancelled;
    isCancelled = fetchNow(token) === undefined;
    glanceAt = Date.now() + GLANCE;
    return isCancelled;
  },
  /** @param {string} path */
  read: (path) => (files.has(path) ? new TextEncoder().encode(files.get(path)) : undefined),
  paths: () => [...files.keys()],
  /** @param {number} cpu */
  mention: (cpu) => void mentioned.push(cpu),
  /** @param {string} order @param {number} patience @param {number} most */
  begin(order, patience, most) {
    if (!verdicts.has(order)) send({ order, patience, most });
    return verdicts.get(order);
  },
  /** @param {string} told @param {string} text */
  tell: (told, text) => send({ told, text }),
  /** @param {string} crash */
  crash: (crash) => send({ crash }),
  /** @param {number} mailbox @param {string} letter */
  post: (mailbox, letter) => send({ mailbox, letter }),
  /** Without a network, the CPU plays untrained. @param {string} game */
  shippedWeights(game) {
    const text = fetchNow(`weights/${game}`);
    if (text === undefined) lacksWeights = true;
    else send({ weights: game });
    return text === undefined ? undefined : new TextEncoder().encode(text);
  },
  /** @param {number} played @param {number} planned */
  progress: (played, planned) => send({ played, planned }),
  /** @param {string} soFar */
  reportSoFar: (soFar) => send({ soFar }),
};

// Scryer's js_eval/2 is the one way from a rule file to the network and the site's storage.
const refuse = () => {
  throw new Error("rules may not run JavaScript");
};
Object.assign(globalThis, { host, eval: refuse });

/** @type {import("./snapshot.js").Instance} */ let instance;
let isFirstOfVisit = self.name === "first";
/** @type {Promise<import("./snapshot.js").Snapshot | void> | undefined} */
let stored = isFirstOfVisit ? snapshots.read().catch(() => {}) : undefined;

/** @param {WebAssembly.Module} module */
async function start(module) {
  instance = app.initSync({ module });
  app.start_worker();
  if (isFirstOfVisit && !(await stored)) app.start_prolog();
}

/** @param {{ kind: string, task: string, token: string, verdicts: Map<string, string>, files: [string, string][] }} job */
async function perform(job) {
  [files, verdicts, token, glanceAt, isCancelled] = [new Map(job.files), job.verdicts, job.token, Date.now() + GLANCE, false];
  const [key, snapshot] = isFirstOfVisit ? [app.snapshot_key(job.kind, job.task), await stored] : [];
  [isFirstOfVisit, stored] = [false, undefined];
  const isRestored = snapshot && snapshot.key === key;
  if (isRestored) {
    snapshots.restore(instance, snapshot);
    app.resume();
  }
  const [reply, output] = [app.perform(job.kind, job.task), app.take_output()];
  send({ reply, output, cpus: mentioned.splice(0) });
  app.warm_up(job.kind);
  const isWhole = !isCancelled && !lacksWeights && output === "";
  if (key && !isRestored && isWhole && app.can_snapshot()) snapshots.write(instance, key).catch(console.warn);
}

let turn = Promise.resolve();
onmessage = ({ data }) => {
  turn = turn.then(() => (data instanceof WebAssembly.Module ? start(data) : perform(data))).catch((error) => host.crash(String(error)));
};
