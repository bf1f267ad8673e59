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

/**
 * A mistake in a review: the deal's number, the seat, and the card's place in the play.
 * @typedef {{ number: number, seat: Seat, index: number }} Mistake
 */

const OWN_TAB = "#tab";

/** Kept only while I go straight there and back. @type {{ path: string, mistake: Mistake } | undefined} */
let left;

/** @param {string} position @param {Mistake} mistake @param {boolean} [inNewTab] */
export function tryAgain(position, mistake, inNewTab) {
  store("position", position);
  if (inNewTab) return void open(`${address("again")}${OWN_TAB}`, "_blank");
  const path = location.pathname;
  go(address("again"));
  left = { path, mistake };
  const forget = () => location.pathname === path || (left = undefined);
  addEventListener("arrived", forget, { once: true });
}

/** To the review, which may be in the tab that opened this one. */
export function leaveAttempt() {
  if (location.hash === OWN_TAB) window.close();
  else if (history.length > 1) return history.back();
  if (!window.closed) go(ROOT);
}

export const handedOver = () => recall("position", "");

/** Where I was in a review on this screen, if I have just come back from trying a card again. */
export const mistakeLeft = () => (left?.path === location.pathname ? left.mistake : undefined);

export const forgetMistakeLeft = () => void (left = undefined);
