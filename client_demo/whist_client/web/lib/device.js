// Whether this page talks to the server, or to the copy of it that runs on this device. That is
// settled as the page loads, so that nothing of the one ever passes for the other's.
import { addressed, query, ROOT } from "./navigate.js";
import { prefs } from "./prefs.js";
import { keepApart, recall, store } from "./storage.js";

const { offlinePlay, noSignal } = document.documentElement.dataset;

/** Several sites may share one origin, and so its storage. */
const PATH = new URL(ROOT).pathname;
export const KEPT = `kept${PATH}`;
const ON_DEVICE = `device${PATH}`;

/** Until a site's first download has ended. @type {Level[]} */
const IN_THE_GAME = ["easy", "normal"];

/** The screens that work with the server and with the device alike. */
export const EITHER_WAY = ["", "learn", "offline", "record"];

/** Whether this is a static site, which has no server at all. */
export const isSite = offlinePlay === "site";

/** Whether the game can be kept here: the host has its files, and the browser has the means. */
export const canKeep =
  Boolean(offlinePlay) && "serviceWorker" in navigator && "DecompressionStream" in window;

/** The levels of the downloads that are kept, by the download. */
export const keptParts = () => recall(KEPT, /** @type {Record<string, Level[]>} */ ({}));

export const isKept = () => "game" in keptParts();

/** The levels that can play on this device. @returns {Level[]} */
export const deviceLevels = () => Object.values({ game: IN_THE_GAME, ...keptParts() }).flat();

/** The tables on this device that hold my seat, the latest first. */
export const deviceTables = () =>
  recall(`${ON_DEVICE}seats`, /** @type {{ code: string }[]} */ ([])).map(({ code }) => code);

/** Whether what the address names is to be had on the device. */
export function addressIsOnDevice() {
  const { place, code } = addressed();
  if (isSite || !isKept()) return isSite;
  if (place === "t") return deviceTables().includes(code);
  return EITHER_WAY.includes(place) && (noSignal !== undefined || query("device") !== null);
}

export const onDevice = addressIsOnDevice();

/** Whether there is no server to be had, so that nothing which needs one is shown. */
export const serverless = onDevice || noSignal !== undefined;

export function playOnDevice() {
  const address = new URL("?device=play", ROOT);
  if (query("pace")) address.searchParams.set("pace", query("pace") ?? "");
  location.assign(address);
}

if (onDevice) {
  store("usedDevice", true);
  keepApart(ON_DEVICE, ["prefs", "lessons", "offered", "appAnswered", KEPT]);
  // For this visit only: the server still has the levels that I chose.
  const levels = deviceLevels();
  for (const whose of /** @type {const} */ (["level", "partner"])) {
    if (!levels.includes(prefs[whose])) prefs[whose] = levels[levels.length - 1];
  }
}
