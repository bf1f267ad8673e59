// The cards. Each carries two drawings, and cards.css shows the one that suits its size.
import { h } from "../../lib/dom.js";
import { whole } from "../../lib/load.js";
import { redraw } from "../../lib/stage.js";
import { known, language, t } from "../../lib/words.js";
import { pattern, pipAt, PIPS, plainPicture } from "./pictures.js";

/** @param {string} card */
export const suitOf = (card) => card[1];

/** The card's index in this language: Q in English is D in Polish. @param {string} card */
export const indexOf = (card) => known(`index.${card[0]}`) ?? card[0];

/** @param {string} suit */
export const suitName = (suit) => known(`suit.${suit}`) ?? suit;

/** @param {string} card */
export function cardName(card) {
  return t("card", { rank: known(`rank.${card[0]}`) ?? "", suit: known(`of.${card[1]}`) ?? "" });
}

/** @type {Map<string, VNode>} */
const faces = new Map();
/** @type {((card: string) => VNode) | undefined} */
let figure;
/** @type {Promise<unknown> | undefined} */
let fetching;

/** Until the figures come, and if they never do, a court keeps its small picture. */
function fetchFigures() {
  fetching ??= whole(import("./figures.js")).then(
    (loaded) => {
      figure = loaded.figure;
      faces.clear();
      redraw();
    },
    () => {},
  );
}

/** @param {number | false} width */
const squeezed = (width) => width && { textLength: width, lengthAdjust: "spacingAndGlyphs" };

/** One big index and one picture: for small cards, and for easy reading. @param {string} card */
function smallFace(card) {
  const index = indexOf(card);
  const fit = squeezed(index.length > 1 ? 50 : index === "W" && 42);
  const letter = h("text", { x: fit ? 4 : 7, y: 43, ...fit }, index);
  return h(
    "g.small-face",
    null,
    h("g.picture", null, plainPicture(card)),
    h("g.index", null, letter, pipAt(suitOf(card), 6, 51, 31)),
  );
}

/** @param {string} card */
function fullPicture(card) {
  const [rank, suit] = card;
  const drawn = "KQJ".includes(rank) || card === "AS";
  if (drawn && figure) return figure(card);
  if (drawn) fetchFigures();
  if (rank === "A") return pipAt(suit, 24, 44, 52);
  return drawn ? h("g", { transform: "translate(-16 -26)" }, plainPicture(card)) : pattern(card);
}

/** @param {string} card */
function fullFace(card) {
  const index = indexOf(card);
  const fit = squeezed(index.length > 1 ? 22 : /[^J\d]/.test(index) && 19.5);
  const corner = [h("text", { x: 13.5, y: 27, ...fit }, index), pipAt(suitOf(card), 5.5, 31, 16)];
  return h(
    "g.full-face",
    null,
    h("g.picture", null, fullPicture(card)),
    h("g.index", null, corner),
    h("g.index", { transform: "rotate(180 50 70)" }, corner),
  );
}

/** The paper is drawn too: a forced dark mode blackens backgrounds, and leaves drawings alone. */
const STOCK = [
  h("rect.stock", { width: 100, height: 140, rx: 7 }),
  h("path.gilt-edge", { d: "M0 7a7 7 0 0 1 7-7h86a7 7 0 0 1 7 7v4q0-6-7-6H7q-7 0-7 6z" }),
];

/** The drawing alone; whatever holds it gives it a name. @param {string} card */
export function face(card) {
  const key = card + language();
  const props = { viewBox: "0 0 100 140", "aria-hidden": "true", translate: "no" };
  const drawing =
    faces.get(key) ??
    h(`svg.face.suit-${suitOf(card)}`, props, STOCK, smallFace(card), fullFace(card));
  faces.set(key, drawing);
  return drawing;
}

/** A card to look at. @param {string} card @param {Record<string, unknown>} [props] */
export function cardImage(card, props) {
  return h(
    "span.card",
    { key: card, role: "img", "aria-label": cardName(card), translate: "no", ...props },
    face(card),
  );
}

/** A card face down. @param {Record<string, unknown>} [props] */
export const cardBack = (props) => h("span.card.back", { "aria-hidden": "true", ...props });

/** A suit's sign, the size of a letter. @param {string} suit */
export function pip(suit) {
  const props = { viewBox: "0 0 100 100", "aria-hidden": "true" };
  return h(`svg.pip.suit-${suit}`, props, h("path", { d: PIPS[suit] }));
}

/** A card within a line of text. @param {string} card */
export function cardChip(card) {
  const props = { role: "img", "aria-label": cardName(card), translate: "no" };
  return h(`span.chip.suit-${suitOf(card)}`, props, indexOf(card), pip(suitOf(card)));
}
