// The service worker, which keeps the site for visits without a network. web/build fills in the two constants.
// A new build takes over once no tab has the old one open, so that a page and its workers always match.

const BUILD = "@BUILD@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this host, and so its caches.
const family = `tictaclog ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  const fresh = ["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(family + BUILD).then((cache) => cache.addAll(fresh)));
});

worker.addEventListener("activate", (event) => {
  const dropOld = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + BUILD);
    await Promise.all([...old.map((name) => caches.delete(name)), worker.clients.claim()]);
  };
  event.waitUntil(dropOld());
});

worker.addEventListener("fetch", (event) => {
  const answer = async () => {
    const cache = await caches.open(family + BUILD);
    const kept = await cache.match(event.request, { ignoreSearch: true });
    const response = kept ?? (await fetch(event.request));
    // A game's weights are kept once it has been played.
    if (!kept && response.ok && event.request.url.startsWith(`${worker.registration.scope}weights/`)) await cache.put(event.request, response.clone());
    return response;
  };
  event.respondWith(answer());
});
