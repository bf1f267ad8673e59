// The ways into practice. A position's code holds a whole deal, perhaps a challenge's, so it is
// handed over in this browser's storage, and never in an address that could be passed on.
import { go, query, ROOT } from "../lib/navigate.js";
import { recall, store } from "../lib/storage.js";

export const TOPICS = /** @type {const} */ ([
  "leads",
  "trumps",
  "second_hand",
  "third_hand",
  "last_hand",
  "ruffs",
  "discards",
]);

/** @param {string} place @param {string | null} [topic] */
function address(place, topic) {
  const kept = Object.entries({ topic, pace: query("pace") }).filter(([, value]) => value);
  const search = new URLSearchParams(/** @type {string[][]} */ (kept)).toString();
  return `${ROOT}learn/${place}${search && "?"}${search}`;
}

/** @param {string | null} [topic] */
export const practiceAddress = (topic) => address("practice", topic);

/** @param {string} position @param {boolean} [inNewTab] */
export function tryAgain(position, inNewTab) {
  store("position", position);
  if (inNewTab) open(address("again"), "_blank");
  else go(address("again"));
}

export const handedOver = () => recall("position", "");
