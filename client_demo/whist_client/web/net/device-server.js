// Starts the server on this device, in one tab at a time, and says what goes wrong with it.
import { isSite, keptParts } from "../lib/device.js";
import { asset, ROOT } from "../lib/navigate.js";
import { showOffer } from "../lib/offer.js";
import { t } from "../lib/words.js";
import { keepPage, keepPart, listing } from "./downloads.js";

/** @type {Promise<Worker | null> | undefined} */
let starting;

/** @param {MessagePort} port */
export async function connect(port) {
  starting ??= start().catch(() => stuck(isSite ? "device.not_loaded" : "device.missing"));
  (await starting)?.postMessage(null, [port]);
}

/** @param {Phrase} why @param {Phrase} [way] */
function stuck(why, way = "retry") {
  showOffer({ text: t(why), action: "retry", label: t(way), act: () => location.reload() });
  return null;
}

async function start() {
  if (!isSecureContext) return stuck("device.needs_https");
  const listed = await listing();
  const names = Object.keys({ game: [], ...keptParts() });
  // Nothing is missing, except on a site's first visit and just after an upgrade.
  const show = (/** @type {number} */ share) => showOffer({ text: t("device.loading"), share });
  for (const name of names) await keepPart(listed, name, show);
  if (isSite) await keepPage().catch(() => {}); // without it, only a reload at a table would fail
  showOffer(null);

  const worker = new Worker(asset("server-worker.js"), { type: "module" });
  worker.onerror = () => stuck("device.failed");
  worker.onmessage = ({ data }) => {
    if (data === "failed") stuck("device.failed");
    if (data === "unsaved") showOffer({ text: t("device.unsaved") });
    if (data === "saved") showOffer(null);
  };
  const parts = names.map((name) => listed.parts[name]);
  worker.postMessage({ root: ROOT, version: listed.version, parts, outbox: !isSite });
  // Two servers must not write one store, so the newest tab ends any other's.
  navigator.locks
    .request(`whist ${ROOT}`, { steal: true }, () => new Promise(() => {}))
    .catch(() => (worker.terminate(), stuck("device.other_tab", "device.play_here")));
  return worker;
}
