// Keeping the page, and the downloads that let it play with no signal.
import { KEPT, keptParts } from "../lib/device.js";
import { ROOT } from "../lib/navigate.js";
import { PieceCache, piecesOf, sizeOf } from "../lib/pieces.js";
import { store } from "../lib/storage.js";

/** @typedef {import("../lib/pieces.js").Listing} Listing */

const pieces = new PieceCache(ROOT);
const LISTING = `${ROOT}offline.json`;
const LISTING_MS = 5000;

/** What there is to keep, of this page's own version. @returns {Promise<Listing>} */
export async function listing() {
  const kept = () => caches.match(LISTING, { ignoreVary: true });
  if ("noSignal" in document.documentElement.dataset) return (await kept())?.json();
  const signal = AbortSignal.timeout(LISTING_MS);
  const fresh = await fetch(LISTING, { cache: "no-cache", signal }).catch(() => null);
  return (fresh?.ok ? fresh : await kept())?.json();
}

/** Settles once the service worker has the whole page, or has failed to get it. */
export async function keepPage() {
  const registration = await navigator.serviceWorker.register(`${ROOT}sw.js`);
  const coming = registration.installing ?? registration.waiting;
  while (coming && !["activated", "redundant"].includes(coming.state)) {
    await new Promise((next) => coming.addEventListener("statechange", next, { once: true }));
  }
  if (!registration.active) throw new Error("The page could not be kept.");
}

/**
 * Fetches whatever is missing of a download, and then notes that it is kept.
 * @param {Listing} listed
 * @param {string} name
 * @param {(share: number) => void} progress from 0 to 1
 * @param {AbortSignal} [signal]
 */
export async function keepPart({ parts }, name, progress, signal) {
  const size = sizeOf(piecesOf(parts[name]));
  await pieces.download(name, parts[name], (bytes) => progress(bytes / size), signal);
  store(KEPT, { ...keptParts(), [name]: parts[name].levels });
}

export async function removeDownloads() {
  store(KEPT, {});
  await pieces.remove();
}
