// The app's files, in the browser's storage (src/platform/browser/disk.rs).

import { Claims, unlessOff } from "./claims.js";

const PREFIX = "tictaclog:";

/** An item is the time of writing, a space and the text. @param {string} item */
const timeOf = (item) => parseFloat(item.slice(0, 20));
/** @param {string} item */
const textOf = (item) => item.slice(item.indexOf(" ") + 1);

/** @param {string} path */
const load = (path) => unlessOff(() => localStorage.getItem(PREFIX + path)) ?? null;
/** @param {string} path @param {string | null} item */
const store = (path, item) => (item === null ? localStorage.removeItem(PREFIX + path) : localStorage.setItem(PREFIX + path, item));

export class Files {
  /** The changes that the storage has refused; `null` is a removal. @type {Map<string, string | null>} */
  #pending = new Map();
  /** @type {Map<string, Uint8Array>} */
  #uploads = new Map();
  #problem = "";
  #lastTime = 0;
  #hasAskedToPersist = false;
  #claims;

  /** @param {Claims} claims */
  constructor(claims) {
    this.#claims = claims;
  }

  /** @param {() => void} onRulesChanged */
  static async open(onRulesChanged) {
    window.addEventListener("storage", ({ key }) => key?.endsWith(".pl") && onRulesChanged());
    return new Files(await Claims.open());
  }

  /** @param {string} path */
  #item(path) {
    return this.#pending.has(path) ? (this.#pending.get(path) ?? null) : load(path);
  }

  #paths() {
    const keys = unlessOff(() => Object.keys(localStorage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.#pending.keys()])].filter((path) => this.#pending.get(path) !== null);
  }

  /** The app takes the latest game and draft, so those that this tab had before a reload come last. */
  #pathsByTime() {
    const time = (/** @type {string} */ path) => (this.#claims.wasHeldBefore(path) ? Number.MAX_VALUE : timeOf(this.#item(path) ?? ""));
    return this.#paths().map((path) => ({ path, time: time(path) })).sort((a, b) => a.time - b.time).map(({ path }) => path);
  }

  /** @param {string} path @param {string} text */
  #write(path, text) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    this.#change(path, `${this.#lastTime} ${text}`);
    // Some browsers put the question to the user, who should have made something first.
    if (!this.#hasAskedToPersist && navigator.userActivation?.hasBeenActive) {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist().catch(() => {});
    }
  }

  /** @param {string} path @param {string | null} item */
  #change(path, item) {
    this.#pending.set(path, item);
    this.flush();
  }

  /** Stores all pending changes or none, so that no text is replaced while its backup is in memory only. True if all. */
  flush() {
    const changes = [...this.#pending].map(([path, item]) => ({ path, item, before: load(path) }));
    const growth = (/** @type {typeof changes[0]} */ { item, before }) => (item?.length ?? 0) - (before?.length ?? 0);
    // Only growing can fail, and undoing that needs no room.
    changes.sort((a, b) => growth(b) - growth(a));
    let done = 0;
    try {
      if (changes.some((change) => change.item !== change.before)) this.#claims.confirm();
      for (; done < changes.length; done++) if (changes[done].item !== changes[done].before) store(changes[done].path, changes[done].item);
      this.#pending.clear();
    } catch (error) {
      this.#problem = String(error);
      changes.slice(0, done).forEach(({ path, before }) => unlessOff(() => store(path, before)));
    }
    return this.#pending.size === 0;
  }

  /** Gives its path. @param {string} name @param {ArrayBuffer} content */
  addUpload(name, content) {
    const path = name.replaceAll("/", "-");
    this.#uploads.set(path, new Uint8Array(content));
    return path;
  }

  /** What a worker needs, which cannot read the storage itself. @returns {[string, string][]} */
  workerFiles() {
    const isNeeded = (/** @type {string} */ path) => path.endsWith(".pl") || path.startsWith("/data/weights/");
    return this.#paths().filter(isNeeded).map((path) => [path, textOf(this.#item(path) ?? "")]);
  }

  /** All of them, for when the app cannot make its file of everything. */
  asText() {
    /** @param {string} path */
    const readable = (path) => {
      const text = textOf(this.#item(path) ?? "");
      return (path.startsWith("/data/drafts/") && unlessOff(() => JSON.parse(text).text)) || text;
    };
    return this.#paths().sort().map((path) => `%%%% ${path}\n${readable(path)}\n`).join("\n");
  }

  host() {
    return {
      /** @param {string} path */
      read: (path) => {
        const item = this.#item(path);
        return item === null ? this.#uploads.get(path) : new TextEncoder().encode(textOf(item));
      },
      paths: () => this.#pathsByTime(),
      /** @param {string} path */
      modified: (path) => timeOf(this.#item(path) ?? "0"),
      /** @param {string} path @param {Uint8Array} content */
      write: (path, content) => this.#write(path, new TextDecoder().decode(content)),
      /** @param {string} path */
      remove: (path) => this.#change(path, null),
      /** @param {string} path */
      isKept: (path) => !this.#pending.has(path),
      /** @param {string} path */
      claim: (path) => this.#claims.take(path),
      /** @param {string} path */
      release: (path) => this.#claims.release(path),
      storageProblem: () => (this.#pending.size > 0 ? this.#problem : undefined),
    };
  }
}
