// Runs the app's tasks in Web Workers, and ends a worker that loops or does not give up a cancelled task.
// src/engine/in_place.rs tells how a task then goes on.

import { discard } from "./snapshot.js";

const MOST_WORKERS = 5;
/** In milliseconds: how long a cancelled task may take to end by itself, which saves its worker's Prolog. */
const GRACE = 400;
/** A browser's Prolog is slower than a desktop's, and its clock cannot tell when a worker had no processor. */
const SLOWNESS = 2;
const TICK = 100;
/** How many orders of one task may loop or crash. */
const MOST_VERDICTS = 16;

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} kind
 * @property {string} task
 * @property {number[]} cpus The CPUs that the task holds.
 * @property {Map<string, string>} verdicts By order, what came of those that ended a worker.
 * @property {string} token The address of a blob, revoked when the task is cancelled. A busy worker gets no message, but can try that.
 * @property {number} [cancelledAt]
 */

/** What is heard of one order to Prolog. Its time stands still while the page does. */
class Watch {
  age = 0;
  /** @type {[string, number]} */ note = ["", 0];
  /** @type {[string, number]} */ slowest = ["", 0];
  clause = "";
  output = "";
  /** How long it may go without a sign of life, once it has shown one. */
  silence = 0;
  /** The place of a rule that may go on past its time, and for how long. @type {[string, number] | null} */
  overtime = null;
  /** The age at which its overtime began. @type {number | undefined} */
  slowSince;
  isStopped = false;
  /** @type {string[]} */ events = [];
  #notedAt = performance.now();

  /** @param {{ order: string, patience: number, most: number }} begun */
  constructor({ order, patience, most }) {
    this.order = order;
    this.most = most;
    this.silentAt = patience * SLOWNESS;
  }

  /** @param {string} kind @param {string} text */
  hear(kind, text) {
    if (kind === "allow") [this.silence, this.overtime] = JSON.parse(text);
    if (kind === "alive") this.silentAt = this.age + this.silence * SLOWNESS;
    if (kind === "output") this.output += text;
    if (kind === "event") this.events.push(text);
    if (kind === "note" && text.startsWith("@")) {
      this.clause = text.slice(1);
    } else if (kind === "note") {
      this.#endNote();
      [this.note, this.clause] = [[text, 0], ""];
    }
  }

  /** Lets a tick pass, and tells whether the order must end. */
  tick() {
    this.age += TICK;
    const late = this.age - Math.min(this.silentAt, this.most);
    if (late > 0 && this.overtime) this.slowSince ??= this.age;
    return this.isStopped || late > (this.overtime?.[1] ?? 0) * SLOWNESS;
  }

  #endNote() {
    this.note[1] = performance.now() - this.#notedAt;
    this.#notedAt = performance.now();
    if (this.note[0] && this.note[1] >= this.slowest[1]) this.slowest = this.note;
  }

  /** @param {string | null} crash */
  verdict(crash) {
    this.#endNote();
    const { isStopped: stopped, note, slowest, clause, output, events } = this;
    return JSON.stringify({ crash, stopped, note, slowest, clause, output, events });
  }
}

/** @typedef {{ worker: Worker, cpus: number[], job?: Job, watch?: Watch }} Seat */

/**
 * @typedef {object} Page
 * @property {() => [string, string][]} workerFiles
 * @property {() => void} wake
 * @property {(game: string) => void} onWeights
 * @property {() => void} onMissing A worker's script could not be had.
 */

export class Pool {
  /** The one that was used last is the last. @type {Seat[]} */
  #seats = [];
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Map<number, string>} */
  #replies = new Map();
  /** @type {number[]} */
  #mentioned = [];
  /** @type {number[]} */
  #studied = [0, 0];
  #studiedSoFar = "null";
  /** @type {Map<number, string[]>} */
  #letters = new Map();
  #output = "";
  #lastId = 0;
  #isTicking = false;
  #module;
  /** @type {(() => void) | undefined} */
  #onReply;
  #page;

  /** @param {WebAssembly.Module} module @param {Worker} first It has the module already. @param {Page} page */
  constructor(module, first, page) {
    this.#module = module;
    this.#page = page;
    this.#seat(first);
  }

  /** @returns {Promise<void>} */
  firstReply() {
    return new Promise((come) => (this.#replies.size > 0 ? come() : (this.#onReply = come)));
  }

  #hire() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(this.#module);
    return this.#seat(worker);
  }

  /** @param {Worker} worker */
  #seat(worker) {
    /** @type {Seat} */
    const seat = { worker, cpus: [] };
    seat.worker.onmessage = ({ data }) => this.#seats.includes(seat) && this.#hear(seat, data);
    seat.worker.onerror = (event) => (this.#dismiss(seat, event.message ?? "the worker did not start"), this.#page.onMissing());
    this.#seats.unshift(seat);
    return seat;
  }

  /** The worker that has the task's CPU, or else one whose CPU is least likely to be missed. @param {Job} job */
  #seatFor(job) {
    const isHome = (/** @type {Seat} */ seat) => job.cpus.some((cpu) => seat.cpus.includes(cpu));
    const free = this.#seats.filter((seat) => !seat.job);
    const home = free.find(isHome);
    if (home || this.#seats.some((seat) => isHome(seat) && seat.job?.cancelledAt !== undefined)) return home;
    return free.find((seat) => seat.cpus.length === 0) ?? (this.#seats.length < MOST_WORKERS ? this.#hire() : free[0]);
  }

  #dispatch() {
    this.#waiting = this.#waiting.filter((job) => {
      const seat = this.#seatFor(job);
      if (!seat) return true;
      seat.job = job;
      this.#seats = [...this.#seats.filter((other) => other !== seat), seat];
      seat.worker.postMessage({ kind: job.kind, task: job.task, token: job.token, verdicts: job.verdicts, files: this.#page.workerFiles() });
      return false;
    });
    this.#keepTicking();
  }

  #keepTicking() {
    if (this.#isTicking || !this.#seats.some((seat) => seat.job || seat.watch)) return;
    this.#isTicking = true;
    setTimeout(() => {
      this.#isTicking = false;
      for (const seat of [...this.#seats]) {
        const { job, watch } = seat;
        if (watch?.tick() || performance.now() - (job?.cancelledAt ?? Infinity) > GRACE) this.#dismiss(seat, null);
      }
      this.#keepTicking();
    }, TICK);
  }

  /** @param {Seat} seat @param {import("./worker.js").Message} message */
  #hear(seat, message) {
    if ("order" in message) {
      seat.watch = new Watch(message);
      this.#keepTicking();
    } else if ("told" in message) {
      seat.watch?.hear(message.told, message.text);
      if (message.told === "end") seat.watch = undefined;
    } else if ("played" in message) {
      if (seat.job?.cancelledAt === undefined) this.#studied = [message.played, message.planned];
    } else if ("soFar" in message) {
      if (seat.job?.cancelledAt === undefined) this.#studiedSoFar = message.soFar;
    } else if ("letter" in message) {
      this.#letters.set(message.mailbox, [...(this.#letters.get(message.mailbox) ?? []), message.letter]);
      this.#page.wake();
    } else if ("weights" in message) {
      this.#page.onWeights(message.weights);
    } else if ("crash" in message) {
      // In case that was the cause.
      discard().catch(() => {});
      this.#dismiss(seat, message.crash);
    } else if (seat.job) {
      seat.cpus = [...new Set([...message.cpus, ...seat.job.cpus, ...seat.cpus])].slice(0, 2);
      this.#output += message.output;
      this.#finish(seat.job, message.reply);
      seat.job = undefined;
      this.#dispatch();
    }
  }

  /** @param {Job} job @param {string} reply */
  #finish(job, reply) {
    if (job.cancelledAt === undefined) this.#replies.set(job.id, reply);
    URL.revokeObjectURL(job.token);
    this.#onReply?.();
    this.#page.wake();
  }

  /** @param {Seat} seat @param {string | null} crash */
  #dismiss(seat, crash) {
    const { worker, job, watch } = seat;
    worker.terminate();
    this.#seats = this.#seats.filter((other) => other !== seat);
    if (job && job.cancelledAt === undefined && watch && job.verdicts.size < MOST_VERDICTS) {
      job.verdicts.set(watch.order, watch.verdict(crash));
      this.#waiting.unshift(job);
    } else if (job) {
      this.#finish(job, "");
    }
    this.#dispatch();
  }

  /** The orders that are in overtime, the one that has been so for longest first. */
  #slowOrders() {
    const slow = this.#seats.flatMap(({ watch }) =>
      watch?.overtime && watch.slowSince ? [{ watch, place: watch.overtime[0], time: watch.age - watch.slowSince }] : [],
    );
    return slow.sort((a, b) => b.time - a.time);
  }

  host() {
    return {
      /** @param {number} cpu */
      mention: (cpu) => void this.#mentioned.push(cpu),
      /** @param {string} kind @param {string} task */
      submit: (kind, task) => {
        const token = URL.createObjectURL(new Blob(["wanted"]));
        this.#waiting.push({ id: ++this.#lastId, kind, task, token, cpus: this.#mentioned.splice(0), verdicts: new Map() });
        if (kind.endsWith("Study")) [this.#studied, this.#studiedSoFar] = [[0, 0], "null"];
        // Not at once, since the same frame may cancel it again.
        queueMicrotask(() => this.#dispatch());
        return this.#lastId;
      },
      /** @param {number} id */
      takeReply: (id) => this.#replies.get(id),
      /** @param {number} id */
      cancel: (id) => {
        this.#replies.delete(id);
        const job = [...this.#waiting, ...this.#seats.map(({ job }) => job)].find((job) => job?.id === id);
        if (!job) return;
        this.#waiting = this.#waiting.filter((other) => other !== job);
        job.cancelledAt = performance.now();
        URL.revokeObjectURL(job.token);
      },
      slowRule: () => this.#slowOrders().map(({ place, time }) => JSON.stringify([place, time]))[0],
      stopSlowRules: () => this.#slowOrders().forEach(({ watch }) => (watch.isStopped = true)),
      takeOutput: () => {
        const output = this.#output;
        this.#output = "";
        return output;
      },
      /** @param {number} mailbox */
      takeLetters: (mailbox) => this.#letters.get(mailbox)?.splice(0) ?? [],
      studied: () => Float64Array.from(this.#studied),
      studiedSoFar: () => this.#studiedSoFar,
    };
  }
}
