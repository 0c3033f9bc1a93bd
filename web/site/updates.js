// The page's side of offline.js, and noticing a newer build.

/** Each build's files are in a folder of their own, which index.html names. */
const BUILD = new URL(".", import.meta.url).pathname.split("/").at(-2) ?? "";
const HOUR = 3_600_000;

/** Without one, as on a plain http address, the page works but not offline. */
const offline = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** @param {{ weights: string } | { running: string }} message */
const tell = (message) => offline?.ready.then(({ active }) => active?.postMessage(message));

/** @param {string} game */
export const keepWeights = (game) => void tell({ weights: `${BUILD}/weights/${game}` });

export class Updates {
  /** @type {"none" | "found" | "told"} */ #news = "none";
  #wake;

  /** @param {() => void} wake */
  constructor(wake) {
    this.#wake = wake;
  }

  watch() {
    offline?.register("offline.js").then(() => tell({ running: BUILD }), () => {});
    offline?.addEventListener("controllerchange", () => this.look());
    document.addEventListener("visibilitychange", () => document.hidden || this.look());
    setInterval(() => this.look(), HOUR);
  }

  /** Asks for what a reload would get. Under a service worker, that changes once it has all of the new build. */
  async look() {
    offline?.getRegistration().then((registration) => registration?.update()).catch(() => {});
    const page = await fetch("./", { cache: "no-cache" }).then((response) => response.text(), () => "");
    const latest = page.match(/([\w-]+)\/page\.js/)?.[1] ?? BUILD;
    if (latest !== BUILD && this.#news === "none") this.#news = "found";
    this.#wake();
  }

  host() {
    return {
      takeUpdate: () => this.#news === "found" && ((this.#news = "told"), true),
      reload: () => location.reload(),
    };
  }
}
