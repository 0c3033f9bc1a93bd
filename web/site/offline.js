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
  const kept = caches.match(event.request, { cacheName: family + BUILD, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
