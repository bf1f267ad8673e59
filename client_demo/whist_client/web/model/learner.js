// Which of the game's words are still underlined for me. A lesson makes me a learner for
// some deals, and a word whose meaning I have read retires before that.
import { recall, store } from "../lib/storage.js";

const DEALS_AS_A_LEARNER = 12;
/** Only the coach says these, and a seasoned player may not know them either. */
const RARE = [
  ...["book", "call", "cover", "draw_trumps", "finesse", "fourth_best"],
  ...["guarded", "master", "maxim", "preset", "second_hand", "sequence"],
];

const read = () => recall("termsRead", /** @type {string[]} */ ([]));
/** A word that I have just read stays for this deal, or it would vanish from under the focus. */
let retired = read();
let dealsLeft = recall("learner", 0);

/** @param {string} term */
export const isUnderlined = (term) =>
  !retired.includes(term) && (dealsLeft > 0 || RARE.includes(term));

/** @param {string} term */
export const noteRead = (term) => store("termsRead", [...new Set([...read(), term])]);

/** @param {number} [deals] */
export function learnFor(deals = DEALS_AS_A_LEARNER) {
  store("learner", (dealsLeft = deals));
}

export function noteDealPlayed() {
  retired = read();
  if (dealsLeft > 0) learnFor(dealsLeft - 1);
}
