// The service worker, which keeps the site for visits without a network. web/build fills in the two constants.
// A new build takes over at once, and an old one's files stay for as long as a tab may want them.

/** @typedef {{ weights: string } | { running: string }} Message */

const BUILD = "@BUILD@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites may share this host, and so its caches.
const family = `tictaclog ${scope} `;

const ownCache = () => caches.open(family + BUILD);
const olderCaches = async () => (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + BUILD);

async function install() {
  const kept = await Promise.all((await olderCaches()).map(async (name) => (await caches.open(name)).keys()));
  const games = new Set(kept.flat().flatMap(({ url }) => url.match(/weights\/[^/]+$/) ?? []));
  const cache = await ownCache();
  // What lies in a build's folder never changes.
  await cache.addAll(["./", ...FILES].map((file) => new Request(file, { cache: file.startsWith(BUILD) ? "default" : "no-cache" })));
  if (!(await (await cache.match("./"))?.text())?.includes(BUILD)) throw new Error("the host has another build's page");
  await Promise.allSettled([...games].map((weights) => cache.add(`${BUILD}/${weights}`)));
  await worker.skipWaiting();
}

/** @param {Message} message */
async function hear(message) {
  if ("weights" in message) {
    const cache = await ownCache();
    if (!(await cache.match(message.weights))) await cache.add(message.weights);
  } else if (message.running === BUILD && !worker.registration.installing && !worker.registration.waiting) {
    const tabs = (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
    if (tabs.length === 1) await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  }
}

/** @param {Request} request */
async function answer(request) {
  const options = { ignoreSearch: true, ignoreVary: true };
  return (await (await ownCache()).match(request, options)) ?? (await caches.match(request, options)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(hear(event.data)));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
