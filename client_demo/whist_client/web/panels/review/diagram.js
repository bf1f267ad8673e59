// The four open hands around the trick. A played card keeps its place, so that nothing moves.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { ofSuit } from "../../model/cards.js";
import { trumpName } from "../../model/games.js";
import { nameAt, placeOf, SEATS, sideName, sideOf, sidesFor } from "../../model/seats.js";
import { cardChip, cardName, indexOf, pip, suitName } from "../../parts/cards/face.js";
import { button, ONCE } from "../../parts/controls.js";
import { trickView } from "../../parts/trick.js";

/** @typedef {import("./study.js").Study} Study */

/** @param {Study} study @param {Wire.Review} review */
export function diagram(study, review) {
  const { plays, winner } = study.trick;
  return h(
    "div.cloth.diagram",
    null,
    SEATS.map((seat) => openHand(study, review, seat)),
    trickView(plays, winner, review.seats, study.seat),
    corners(study, review),
    otherDeals(study),
  );
}

/** @param {Study} study @param {Wire.Review} review @param {Seat} seat */
function openHand(study, review, seat) {
  const gone = review.played.slice(0, study.step).map(({ card }) => card);
  const best = study.verdicts.find(({ index }) => index === study.step - 1)?.best;
  const suits = [..."SHDC"].map((suit) => {
    const dealt = ofSuit(review.hands[seat], suit);
    const held = dealt.filter((card) => !gone.includes(card));
    const ranks = dealt.map((card) => {
      const state = held.includes(card) ? { "data-held": card } : { "data-gone": true };
      return h("span", { key: card, ...state, "data-best": card === best }, indexOf(card));
    });
    const label = held.map(cardName).join(", ") || t("review.void", { suit: suitName(suit) });
    const props = { role: "img", "aria-label": label, "data-trump": suit === review.trump };
    const written = dealt.map(indexOf).join("");
    // In digits: a gap is a third of one, and a letter a third wider.
    const width = written.length + (dealt.length + written.replace(/\d/g, "").length) / 3;
    return h(`div.holding.suit-${suit}`, { ...props, vars: { width } }, pip(suit), ranks);
  });
  const props = {
    key: seat,
    translate: "no",
    "data-seat": seat,
    "data-place": placeOf(seat, study.seat),
    "data-team": sideOf(seat) === sideOf(study.seat) ? "ours" : "theirs",
    "data-turn": review.played[study.step]?.seat === seat,
  };
  const name = h("b.abridged", null, nameAt(review.seats, seat));
  return h("div.open-hand", props, name, h("div.holdings", null, suits));
}

/** @param {Study} study @param {Wire.Review} review */
function corners(study, review) {
  const mine = study.origin.mySeat(review, study.number) ?? null;
  const tricks = sidesFor(study.seat).map((side) => {
    const won = study.trick.winners.filter((seat) => sideOf(seat) === side).length;
    return h("span", { key: side }, sideName(side, mine), " ", h("b", null, won));
  });
  const trump = /** @type {string} */ (review.trump);
  const shown = review.turn_up ? cardChip(review.turn_up) : h("span", null, trumpName(trump));
  return [
    h("p.corner", null, trump !== "NT" && h("small", null, t("review.trumps")), shown),
    h("p.corner.far", null, h("small", null, t("review.tricks")), tricks),
  ];
}

/** On the cloth, so that the new hands are in sight. @param {Study} study */
function otherDeals(study) {
  const [first, last] = study.origin.range();
  const { number } = study;
  const to = (/** @type {number} */ other) => () => study.open(other);
  return [
    number > first && button("previous-deal.small", t("review.previous"), to(number - 1), ONCE),
    number < last && button("next-deal.small", t("review.next"), to(number + 1), ONCE),
  ];
}
