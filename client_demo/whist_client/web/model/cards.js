// Cards in order: in a hand, and in tricks.

const RANKS = "AKQJT98765432";
const SUITS = [..."SHCD"];
const LEFT_OF = /** @type {const} */ ({ N: "E", E: "S", S: "W", W: "N" });
export const PER_TRICK = 4;

/** @param {string} card */
const suitOf = (card) => card[1];

/** @param {string} suit */
const isRed = (suit) => "HD".includes(suit);

/** One suit's cards, high to low. @param {string[]} cards @param {string} suit */
export function ofSuit(cards, suit) {
  return [...RANKS].map((rank) => rank + suit).filter((card) => cards.includes(card));
}

/** The suits held, trumps first, and the colours alternating where they can. @param {string[]} cards @param {string} trump */
function suitOrder(cards, trump) {
  const held = [...new Set([trump, ...SUITS])].filter((suit) => ofSuit(cards, suit).length);
  const colours = [true, false].map((same) =>
    held.filter((suit) => (isRed(suit) === isRed(trump)) === same),
  );
  if (held[0] !== trump) colours.sort((a, b) => b.length - a.length);
  return [0, 1].flatMap((place) => colours.flatMap((suits) => suits.slice(place, place + 1)));
}

/** @typedef {{ trumps: "left" | "right" | "fixed", ranks: "falling" | "rising" }} HandOrder */

/**
 * A hand sorted into one row or, if it is too long, two: parted between suits where they fit.
 * @param {string[]} cards
 * @param {string} trump
 * @param {number} longest how many cards a row can hold
 * @param {HandOrder} order
 */
export function rowsOf(cards, trump, longest, { trumps, ranks }) {
  const order = trumps === "fixed" ? SUITS : suitOrder(cards, trump);
  const suits = order.map((suit) => ofSuit(cards, suit));
  if (ranks === "rising") for (const suit of suits) suit.reverse();
  const mirror = trumps === "right";
  if (mirror) suits.reverse();
  if (cards.length <= longest) return [suits.flat()];
  // The two suits of the colour that is not the trumps' can change places.
  const swapped = (mirror ? [2, 1, 0, 3] : [0, 3, 2, 1]).map((n) => suits[n]);
  const orders = suits.length === 4 && trumps !== "fixed" ? [suits, swapped] : [suits];
  const width = (/** @type {string[][]} */ rows) => Math.max(rows[0].length, rows[1].length);
  const [best] = orders
    .flatMap((order) => order.map((_, n) => [order.slice(0, n).flat(), order.slice(n).flat()]))
    .sort((a, b) => width(a) - width(b));
  if (width(best) <= longest) return best;
  const half = Math.ceil(cards.length / 2);
  return [suits.flat().slice(0, half), suits.flat().slice(half)];
}

/** Whose card is the best so far. It is only a mark: the server says who wins. @param {Wire.Play[]} trick @param {string} trump */
export function winnerSoFar(trick, trump) {
  const cards = trick.map(({ card }) => card);
  const [best] = [...ofSuit(cards, trump), ...ofSuit(cards, suitOf(cards[0]))];
  return trick[cards.indexOf(best)].seat;
}

/** The cards played, trick by trick; the last may be unfinished. @param {Wire.Play[]} played */
export function tricksOf(played) {
  const length = Math.ceil(played.length / PER_TRICK);
  return Array.from({ length }, (_, n) => played.slice(n * PER_TRICK, (n + 1) * PER_TRICK));
}

/** The cards of the trick that is not finished yet. @param {Wire.Play[]} played */
export function openTrick(played) {
  return played.slice(played.length - (played.length % PER_TRICK));
}

/** Whose card is awaited, also while one is in the air and no turn is named. @param {Wire.Deal} deal @returns {Seat | undefined} */
export function nextToPlay({ turn, played, last_winner: leader }) {
  const last = openTrick(played).pop();
  const over = played.length === RANKS.length * PER_TRICK;
  return turn?.seat ?? (last ? LEFT_OF[last.seat] : (!over && leader) || undefined);
}

/** The last finished trick, or no cards. @param {Wire.Play[]} played */
export function lastTrick(played) {
  return played.slice(0, played.length - openTrick(played).length).slice(-PER_TRICK);
}
