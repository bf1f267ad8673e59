// Keeps one whole version of the page, and of any download, for when there is no signal. While the
// server answers, the page comes from there, so that it is never stale.
import { PieceCache } from "../lib/pieces.js";
import "./notifications.js";

/** The server puts `VERSION` in front of this script. @type {any} */
const worker = self;
/** @type {string} */
const ROOT = worker.registration.scope;
const PAGES = `whist page ${ROOT} `;
const OURS = PAGES + worker.VERSION;
const LISTING = `${ROOT}offline.json`;
/** How long a weak signal is waited for. */
const PATIENCE_MS = 3000;
const NOT_THE_PAGE = /\/(healthz|metrics|ws)$|\.(?!html$)\w+$/;

const pieces = new PieceCache(ROOT);

/** @param {RequestInfo} address */
const kept = (address) => caches.match(address, { cacheName: OURS, ignoreVary: true });

/** If any of it fails, the last version stays, and the browser tries again at the next visit. */
async function install() {
  const cache = await caches.open(OURS);
  await cache.addAll([ROOT, LISTING].map((url) => new Request(url, { cache: "no-cache" })));
  /** @type {import("../lib/pieces.js").Listing} */
  const listing = await (await kept(LISTING))?.json();
  const page = await (await kept(ROOT))?.text();
  if (listing.version !== worker.VERSION || !page?.includes(listing.digest)) {
    throw new Error("The server was upgraded meanwhile.");
  }
  await cache.addAll(listing.page.map((url) => ROOT + url));
  for (const [name, part] of Object.entries(listing.parts)) {
    if (await pieces.has(name)) await pieces.download(name, part);
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PAGES) && name !== OURS) await caches.delete(name);
  }
  await pieces.prune(await (await kept(LISTING))?.json());
  await worker.clients.claim();
}

/** The home page, fit to be shown at any address. @param {Response} home @param {string} mark */
async function anywhere(home, mark) {
  const page = (await home.text())
    .replace('<base href="./"', () => `<base href="${ROOT}"`)
    .replace("<html ", `<html ${mark}`);
  return new Response(page, { headers: home.headers });
}

/** @param {Request} request */
async function navigate(request) {
  const home = await kept(ROOT);
  if (!home) return fetch(request);
  if (!new URL(request.url).searchParams.has("device")) {
    // A static site has no file at a table's address.
    const isSite = (await home.clone().text()).includes('data-offline-play="site"');
    // Otherwise home may be the browser's own copy, and boot.js finds out that there is no signal.
    const mustAsk = isSite || (await pieces.has("game"));
    const asking = fetch(isSite ? ROOT : request, mustAsk ? { cache: "no-cache" } : undefined);
    const late = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
    const answer = await Promise.race([asking.catch(() => null), late]);
    if (answer && isSite && answer.ok) return anywhere(answer, "");
    if (answer && !isSite && answer.status < 500) return answer;
  }
  return anywhere(home, "data-no-signal ");
}

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(
    install().catch((error) => caches.delete(OURS).then(() => Promise.reject(error))),
  ),
);
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (!NOT_THE_PAGE.test(new URL(request.url).pathname)) event.respondWith(navigate(request));
  } else if (request.url.startsWith(`${ROOT}static/`)) {
    event.respondWith(kept(request).then((found) => found ?? fetch(request)));
  }
});
