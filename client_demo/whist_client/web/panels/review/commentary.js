// What is said of the trick on show, card by card in the order of play.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { trumpName } from "../../model/games.js";
import { reasonText } from "../../model/reasons.js";
import { honoursText, tricksText } from "../../model/score-words.js";
import { nameAt } from "../../model/seats.js";
import { cardChip, cardName } from "../../parts/cards/face.js";
import { explained } from "../../parts/terms.js";
import { playerOf } from "./study.js";
import { verdictText, weightOf } from "./verdicts.js";

/** @typedef {import("./study.js").Study} Study */

/** @param {Study} study @param {Wire.Review} review */
export function commentary(study, review) {
  const { step, trick } = study;
  if (!step) return opening(study, review);
  // A whole trick at a time, so that stepping by tricks skips nobody's reason.
  const lines = trick.plays.map(({ seat, card }, place) => {
    const index = step - trick.plays.length + place;
    const reason = review.reasons[index];
    const verdict = study.verdicts.find((judged) => judged.index === index);
    const about = { ...review, card, facts: review.facts?.[index] };
    const words = [
      h(
        "b",
        { translate: "no" },
        playerOf(review, index),
        seat !== trick.winner && (reason || verdict) && ":",
      ),
      seat === trick.winner && [" ", h("span.mark", null, t("review.wins"))],
      reason === "hurried" && [" ", h("span.mark.hurried", null, t("review.hurried"))],
      reason && [" ", h("span.motive", null, explained(reasonText(reason, about)))],
      verdict && [" ", h("span.verdict", null, explained(verdictText(verdict, review)))],
    ];
    const marks = { "data-weight": verdict && weightOf(verdict), "data-mistake": verdict?.mistake };
    const props = { key: index, "data-index": index, ...marks };
    return h("li", props, cardChip(card), h("p", null, words));
  });
  return h("ul", null, lines);
}

/** @param {Study} study @param {Wire.Review} review */
function opening(study, review) {
  const { dealer, score, turn_up: card, settings, reasons } = review;
  const me = study.origin.mySeat(review, study.number) ?? null;
  const trump = /** @type {string} */ (review.trump);
  const fill = { name: nameAt(review.seats, dealer), card: card ? cardName(card) : "" };
  const dealt = card ? "turn_up" : trump === "NT" ? "no_trumps" : "trumps";
  const hurried = reasons.filter((reason) => reason === "hurried").length;
  const lines = [
    t(`review.dealt.${dealt}`, { ...fill, suit: trumpName(trump) }),
    `${tricksText(score, me)} ${settings?.honours === false ? "" : honoursText(score, me)}`,
    hurried > 0 && t("review.hurried.cards", { n: hurried }),
  ];
  return [
    lines.map((line) => line && h("p", null, explained(line))),
    h("p.quiet", null, t("review.how")),
  ];
}
