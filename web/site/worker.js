// Does the app's tasks, one at a time, and is its `host` in a Web Worker (src/platform/browser/host.rs).

import { initSync, perform, take_output, warm_up } from "./tictaclog.js";

/**
 * @typedef {{ order: string, patience: number, most: number }
 *   | { told: string, text: string }
 *   | { played: number, planned: number }
 *   | { soFar: string }
 *   | { mailbox: number, letter: string }
 *   | { crash: string }
 *   | { reply: string, output: string, cpus: number[] }} Message
 */

/** @param {Message} message */
const send = (message) => postMessage(message);

/** @type {Map<string, string>} */ let files = new Map();
/** @type {Map<string, string>} */ let verdicts = new Map();
/** @type {number[]} */ const mentioned = [];

const host = {
  random: Math.random,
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
  /** A task cannot wait for a promise. Without a network, the CPU plays untrained. @param {string} game */
  shippedWeights(game) {
    const request = new XMLHttpRequest();
    request.open("GET", `weights/${game}`, false);
    try {
      request.send();
    } catch {
      return undefined;
    }
    return request.status === 200 ? new TextEncoder().encode(request.responseText) : undefined;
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

onmessage = ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) return void initSync({ module: data });
    files = new Map(data.files);
    verdicts = data.verdicts;
    send({ reply: perform(data.kind, data.task), output: take_output(), cpus: mentioned.splice(0) });
    warm_up(data.kind);
  } catch (error) {
    host.crash(String(error));
  }
};
