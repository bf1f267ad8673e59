// Expert's opinion of one card, in words.
import { t } from "../../lib/words.js";
import { reasonText, sentence } from "../../model/reasons.js";
import { cardName } from "../../parts/cards/face.js";
import { tenths } from "../../parts/par.js";

/** @param {Wire.Verdict} verdict @param {Pick<Wire.Review, "seats" | "trump">} review */
export function verdictText(verdict, review) {
  const { card, best, cost, chance, mistake, by_the_book: byTheBook } = verdict;
  if (card === best) return t(byTheBook ? "verdict.same.book" : "verdict.same");
  const percent = Math.round(Math.abs(chance ?? 0) * 100);
  const fill = { card: cardName(best), cost: tenths(cost), percent };
  if (!cost && !chance) return t("verdict.equal", fill);
  if (chance && chance < 0) return t("verdict.for_game", fill);
  const weight = byTheBook ? "book" : mistake ? "mistake" : "small";
  const { slip, slip_facts: facts, reason } = verdict;
  const gaveAway = slip && !byTheBook && sentence(`slip.${slip}`, { ...review, card, facts });
  // A slip that names the card on the table has said what the maxim would, but not that trumps win.
  return [
    t(chance ? `verdict.${weight}.score` : `verdict.${weight}`, fill),
    gaveAway,
    mistake && t("verdict.instead", fill),
    mistake &&
      reason &&
      (!facts?.card || reason === "ruff") &&
      reasonText(reason, { ...review, card: best, facts: verdict.facts }),
    mistake && !gaveAway && !reason && t("verdict.by_trial"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** How it is marked. @param {Wire.Verdict} verdict */
export function weightOf({ mistake, cost, chance }) {
  if (mistake) return "mistake";
  return (chance ?? cost) > 0 ? "doubt" : "sound";
}
