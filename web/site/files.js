// The app's files, in the browser's storage (src/platform/browser/disk.rs).

const PREFIX = "tictaclog:";
const LOCK = "tictaclog-lock:";
/** What is under it lasts as long as the tab. */
const TAB_FOLDER = "/tab/";
/** Starts with the time at which this page was loaded. */
const TAB = `${Date.now()}-${Math.random()}`;

/** Throws where storage is off. @param {string} path */
const storageOf = (path) => (path.startsWith(TAB_FOLDER) ? sessionStorage : localStorage);

/** @template T @param {() => T} use @returns {T | undefined} */
function unlessOff(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** An item is the time of writing, a space and the text. @param {string} item */
const timeOf = (item) => parseFloat(item.slice(0, 20));
/** @param {string} item */
const textOf = (item) => item.slice(item.indexOf(" ") + 1);

export class Files {
  /** The items that the storage has refused. @type {Map<string, string>} */
  #unsaved = new Map();
  /** @type {Map<string, Uint8Array>} */
  #uploads = new Map();
  /** @type {Set<string>} */
  #claimed = new Set();
  #problem = "";
  #lastTime = 0;
  #openTabs;

  /** @param {(string | undefined)[]} openTabs */
  constructor(openTabs) {
    this.#openTabs = openTabs;
    window.addEventListener("pagehide", () => this.#claimed.forEach((path) => unlessOff(() => localStorage.removeItem(LOCK + path))));
  }

  /** @param {() => void} onRulesChanged */
  static async open(onRulesChanged) {
    // The browser frees this lock however the tab ends, which tells a later tab whose claims have lapsed.
    navigator.locks?.request(TAB, () => new Promise(() => {})).catch(() => {});
    const locks = await navigator.locks?.query().catch(() => undefined);
    window.addEventListener("storage", ({ key }) => key?.endsWith(".pl") && onRulesChanged());
    return new Files(locks?.held?.map((lock) => lock.name) ?? []);
  }

  /** @param {string} path */
  #item(path) {
    return this.#unsaved.get(path) ?? unlessOff(() => storageOf(path).getItem(PREFIX + path)) ?? undefined;
  }

  #paths() {
    const keys = unlessOff(() => [...Object.keys(localStorage), ...Object.keys(sessionStorage)]) ?? [];
    const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const timed = [...new Set([...stored, ...this.#unsaved.keys()])].map((path) => ({ path, time: timeOf(this.#item(path) ?? "") }));
    return timed.sort((a, b) => a.time - b.time).map(({ path }) => path);
  }

  /** @param {string} path @param {string} text */
  #write(path, text) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    this.#unsaved.set(path, `${this.#lastTime} ${text}`);
    for (const [unsaved, item] of this.#unsaved) {
      try {
        storageOf(unsaved).setItem(PREFIX + unsaved, item);
        this.#unsaved.delete(unsaved);
      } catch (error) {
        this.#problem = String(error);
      }
    }
  }

  /** @param {string} path */
  #claim(path) {
    const owner = unlessOff(() => localStorage.getItem(LOCK + path));
    const isOpen = owner && owner !== TAB && (this.#openTabs.includes(owner) || parseInt(owner) > parseInt(TAB));
    if (isOpen || this.#claimed.has(path)) return false;
    this.#claimed.add(path);
    unlessOff(() => localStorage.setItem(LOCK + path, TAB));
    return true;
  }

  /** Gives its path. @param {string} name @param {ArrayBuffer} content */
  addUpload(name, content) {
    const path = name.replaceAll("/", "-");
    this.#uploads.set(path, new Uint8Array(content));
    return path;
  }

  /** What a worker needs, which cannot read the storage itself. @returns {[string, string][]} */
  ruleFiles() {
    return this.#paths().filter((path) => path.endsWith(".pl")).map((path) => [path, textOf(this.#item(path) ?? "")]);
  }

  host() {
    return {
      /** @param {string} path */
      read: (path) => {
        const item = this.#item(path);
        return item === undefined ? this.#uploads.get(path) : new TextEncoder().encode(textOf(item));
      },
      paths: () => this.#paths(),
      /** @param {string} path @param {Uint8Array} content */
      write: (path, content) => this.#write(path, new TextDecoder().decode(content)),
      /** @param {string} path */
      remove: (path) => {
        this.#unsaved.delete(path);
        unlessOff(() => storageOf(path).removeItem(PREFIX + path));
      },
      /** @param {string} path */
      claim: (path) => this.#claim(path),
      /** @param {string} path */
      release: (path) => {
        this.#claimed.delete(path);
        unlessOff(() => localStorage.removeItem(LOCK + path));
      },
      storageProblem: () => (this.#unsaved.size > 0 ? this.#problem : undefined),
    };
  }
}
