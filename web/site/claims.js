// Which tab has which file, so that no two play on in one game or type into one draft.
//
// A claim is an item of the storage that names its tab. To tell an open tab from one that crashed, each holds
// a database of its name open, which cannot be deleted until the tab ends. Web Locks would be plainer, but
// plain http has none, and a tab that the browser has frozen would answer no message.

const CLAIM = "tictaclog-lock:";
const DATABASE = "tictaclog-tab:";
/** In the session's storage: what this tab had before it was reloaded. */
const HELD_BEFORE = "tictaclog-held";
/** In milliseconds, for the start. A tab counts as open until its database is gone. */
const PATIENCE = 2000;

/** The storage throws where it is off. @template T @param {() => T} use @returns {T | undefined} */
export function unlessOff(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
const ownerOf = (path) => unlessOff(() => localStorage.getItem(CLAIM + path));

const allClaims = () => Object.keys(localStorage).filter((key) => key.startsWith(CLAIM));

export class Claims {
  #tab = `${Date.now()}-${Math.random()}`;
  /** @type {Set<string>} */ #held = new Set();
  /** @type {string[]} */ #heldBefore = unlessOff(() => JSON.parse(sessionStorage.getItem(HELD_BEFORE) ?? "")) ?? [];
  /** @type {IDBDatabase | undefined} */ #database;
  /** Its files may be another tab's by now, so it must write no more. */
  #isOver = false;

  static async open() {
    const claims = new Claims();
    await Promise.race([claims.#meetOthers().catch(() => {}), new Promise((enough) => setTimeout(enough, PATIENCE))]);
    window.addEventListener("pagehide", () => claims.#end());
    // A page from the back/forward cache knows nothing of what other tabs have done meanwhile.
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    window.addEventListener("storage", ({ key }) => key?.startsWith(CLAIM) && unlessOff(() => claims.confirm()));
    return claims;
  }

  async #meetOthers() {
    const opening = indexedDB.open(DATABASE + this.#tab);
    this.#database = await new Promise((opened, failed) => Object.assign(opening, { onsuccess: () => opened(opening.result), onerror: failed }));
    const others = new Set(allClaims().map((key) => localStorage.getItem(key) ?? ""));
    others.delete(this.#tab);
    await Promise.all([...others].map((tab) => this.#probe(tab)));
    // Those of tabs that ended without deleting their own.
    const names = (await indexedDB.databases()).map(({ name = "" }) => name).filter((name) => name.startsWith(DATABASE));
    names.filter((name) => name !== DATABASE + this.#tab).forEach((name) => indexedDB.deleteDatabase(name));
  }

  /** Frees that tab's files, now if it has ended or else when it does. @param {string} tab */
  #probe(tab) {
    return new Promise((known) => {
      const onsuccess = () => known(allClaims().filter((key) => localStorage.getItem(key) === tab).forEach((key) => localStorage.removeItem(key)));
      Object.assign(indexedDB.deleteDatabase(DATABASE + tab), { onsuccess, onblocked: known, onerror: known });
    });
  }

  #end() {
    unlessOff(() => sessionStorage.setItem(HELD_BEFORE, JSON.stringify([...this.#held])));
    this.#held.forEach((path) => this.release(path));
    this.#isOver = true;
    this.#database?.close();
    unlessOff(() => indexedDB.deleteDatabase(DATABASE + this.#tab));
  }

  /** @param {string} path */
  #isAnothers(path) {
    const owner = ownerOf(path);
    return !!owner && owner !== this.#tab;
  }

  /** @param {string} path */
  wasHeldBefore(path) {
    return this.#heldBefore.includes(path);
  }

  /** @param {string} path */
  take(path) {
    if (this.#held.has(path) || this.#isAnothers(path)) return false;
    this.#held.add(path);
    // If there is no room for it now, `confirm` tries again before anything is written.
    if (!this.#isOver) unlessOff(() => localStorage.setItem(CLAIM + path, this.#tab));
    return true;
  }

  /** @param {string} path */
  release(path) {
    this.#held.delete(path);
    if (ownerOf(path) === this.#tab) localStorage.removeItem(CLAIM + path);
  }

  /** Throws unless every other tab can see this one's claims. Of two that took a file at once, one starts again. */
  confirm() {
    if (!this.#isOver && [...this.#held].some((path) => this.#isAnothers(path))) {
      this.#isOver = true;
      location.reload();
    }
    if (this.#isOver) throw new Error("another tab may have this game now");
    [...this.#held].filter((path) => ownerOf(path) !== this.#tab).forEach((path) => localStorage.setItem(CLAIM + path, this.#tab));
  }
}
