// A finished deal with its hands open, a card at a time.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { nameAt, SEATS } from "../../model/seats.js";
import { choice, iconButton, noticeLine } from "../../parts/controls.js";
import { again } from "./again.js";
import { analysisView } from "./analysis.js";
import { commentary } from "./commentary.js";
import { diagram } from "./diagram.js";
import { originOf } from "./origins.js";
import { Study } from "./study.js";

/** @param {Parameters<typeof originOf>[0]} from @param {number} [number] @returns {Panel} */
export function panel(from, number = 0) {
  const study = new Study(originOf(from), number);
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowRight: () => study.goTo(study.step + 1),
    ArrowLeft: () => study.goTo(study.step - 1),
    ArrowDown: () => study.skipTrick(1),
    ArrowUp: () => study.skipTrick(-1),
    Home: () => study.goTo(0),
    End: () => study.goTo(Infinity),
  };
  return {
    wide: true,
    over: true,
    close: () => study.life.abort(),
    title: () => study.origin.title ?? t("review.title", { n: study.number }),
    view: () => [
      noticeLine(study.problem),
      study.review ? view(study, study.review) : !study.problem && h("p.quiet", null, t("loading")),
    ],
    onkeydown(event) {
      if (!keys[event.key] || event.altKey || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      keys[event.key]();
    },
  };
}

/** @param {Study} study @param {Wire.Review} review */
function view(study, review) {
  /** @param {Seat} seat */
  function lookFrom(seat) {
    study.seat = seat;
    redraw();
  }
  const names = SEATS.map(
    (seat) => /** @type {[Seat, string]} */ ([seat, nameAt(review.seats, seat)]),
  );
  return h(
    "div.review",
    { "data-step": study.step },
    h(
      "div.replay",
      null,
      diagram(study, review),
      steps(study),
      h("div.commentary", { "aria-live": "polite" }, commentary(study, review)),
    ),
    h(
      "div.opinion",
      null,
      study.origin.ask && analysisView(study, review),
      choice("from-seat", t("review.seat"), names, study.seat, lookFrom),
      again(study, review),
    ),
  );
}

/** @param {Study} study */
function steps(study) {
  const where = study.step ? t("trick_number", { n: study.trick.number }) : t("review.start");
  return h(
    "div.steps",
    null,
    iconButton("farBack", t("step.trick_back"), () => study.skipTrick(-1)),
    iconButton("back", t("step.card_back"), () => study.goTo(study.step - 1)),
    h("h3", { "aria-live": "polite" }, where),
    iconButton("forward", t("step.card_on"), () => study.goTo(study.step + 1)),
    iconButton("farForward", t("step.trick_on"), () => study.skipTrick(1)),
  );
}
