// Where it went wrong: Expert's opinion of each choice, and the tricks to be expected as play went on.
import { onDevice } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { refusal, t } from "../../lib/words.js";
import { tryAgain } from "../../model/practice.js";
import { nameAt, sideOf } from "../../model/seats.js";
import { cardChip } from "../../parts/cards/face.js";
import { button, noticeLine } from "../../parts/controls.js";
import { parText } from "../../parts/par.js";
import { explained } from "../../parts/terms.js";
import { plot } from "./plot.js";
import { verdictText, weightOf } from "./verdicts.js";

/** @typedef {import("./study.js").Study} Study */

/** @param {Wire.Verdict} verdict */
const trickOf = ({ index }) => Math.floor(index / 4) + 1;

/** @param {Study} study @param {Wire.Review} review */
export function analysisView(study, review) {
  const { analysis, par, verdicts } = study;
  const title = t("analysis.title", { name: nameAt(review.seats, study.seat) });
  const heading = h("h3", { tabindex: -1, "data-focus": analysis !== undefined }, title);
  const me = study.origin.mySeat(review, study.number) ?? null;
  const worth = h(
    "p.par",
    null,
    par && explained(parText(par, review.score, sideOf(study.seat), me)),
  );
  if (onDevice) return worth; // the analysis needs a server
  const ask = button("analyse.primary", t("analysis.ask"), () => study.analyse());
  /** @param {string} status @param {Content[]} body */
  const section = (status, ...body) =>
    h("section.analysis", null, heading, worth, h("p", { role: "status" }, status), body);
  if (analysis === undefined) return section("", ask);
  if (typeof analysis === "number") {
    const status = analysis ? t("analysis.queued", { n: analysis }) : t("analysis.thinking");
    return section(status, h("progress", { "aria-label": title }));
  }
  if (analysis.type === "error") return section("", noticeLine(refusal(analysis)), ask);

  const mistakes = verdicts.filter(({ mistake }) => mistake);
  const others = analysis.verdicts.length > verdicts.length;
  /** @param {Wire.Verdict[]} shown */
  const list = (shown) => {
    const lines = shown.map((verdict) => verdictLine(study, review, verdict));
    return h("ul.verdicts", null, lines);
  };
  return section(
    mistakes.length ? t("analysis.mistakes", { n: mistakes.length }) : t("analysis.clean"),
    others && h("p.quiet", null, t("analysis.others")),
    mistakes.length > 0 && list(mistakes),
    plot(analysis.expected, mistakes.map(trickOf), study),
    h(
      "details",
      null,
      h("summary", null, t("analysis.all", { n: verdicts.length })),
      h("p.quiet", null, explained(t("analysis.scale"))),
      list(verdicts),
    ),
  );
}

/** @param {Study} study @param {Wire.Review} review @param {Wire.Verdict} verdict */
function verdictLine(study, review, verdict) {
  function showIt() {
    study.goTo(verdict.index + 1);
    document.querySelector(".diagram")?.scrollIntoView({ block: "nearest" });
  }
  const trick = h("b", null, t("trick_number", { n: trickOf(verdict) }), ":");
  const label = [cardChip(verdict.card), h("span", null, trick, " ", verdictText(verdict, review))];
  const marks = { "data-mistake": verdict.mistake, "data-weight": weightOf(verdict) };
  const props = { ...marks, "data-index": verdict.index };
  const { position } = verdict;
  const mistake = { number: study.number, seat: study.seat, index: verdict.index };
  const retry = () => position && tryAgain(position, mistake, study.origin.othersWait?.());
  /** @param {HTMLElement} element */
  function mounted(element) {
    if (study.cameBackTo !== verdict.index) return;
    study.cameBackTo = undefined;
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "center" });
  }
  const named = {
    mounted,
    "aria-label": `${t("practice.again")}: ${t("trick_number", { n: trickOf(verdict) })}`,
  };
  const again = position && button("try-again.small", t("practice.again"), retry, named);
  return h("li", null, button("verdict.item", label, showIt, props), again);
}
