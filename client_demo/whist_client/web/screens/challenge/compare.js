// Expert's play of my cards beside my own, opened at the first card where we parted.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { refusal, t } from "../../lib/words.js";
import { socket } from "../../net/socket.js";
import { panel as reviewPanel } from "../../panels/review/review.js";
import { cardChip } from "../../parts/cards/face.js";
import { choice, noticeLine } from "../../parts/controls.js";

/** @param {number} deal @returns {Panel} */
export function panel(deal) {
  const life = new AbortController();
  /** @type {Wire.Comparison | Wire.Error | undefined} */
  let answer;
  /** @type {Partial<Record<"theirs" | "mine", Panel>>} */
  const plays = {};
  /** @type {"theirs" | "mine"} */
  let shown = "theirs";

  void socket.insist({ type: "compare", deal }, life.signal).then((found) => {
    answer = found;
    if (found.type === "comparison") {
      const step = (found.parted ?? -1) + 1;
      plays.theirs = reviewPanel({ review: found.theirs, step });
      plays.mine = reviewPanel({ review: found.mine, seat: "S", step });
    }
    redraw();
  });

  function view() {
    if (!answer) return h("p.quiet", null, t("loading"));
    if (answer.type === "error") return noticeLine(refusal(answer));
    /** @type {Array<[typeof shown, string]>} */
    const options = [
      ["theirs", t("compare.theirs", { n: answer.theirs.score.tricks.NS })],
      ["mine", t("compare.mine", { n: answer.mine.score.tricks.NS })],
    ];
    const flip = (/** @type {typeof shown} */ other) => ((shown = other), redraw());
    const whose =
      answer.parted !== null && choice("whose", t("compare.whose"), options, shown, flip);
    return [h("div.parting", null, parting(answer), whose), plays[shown]?.view()];
  }

  return {
    wide: true,
    title: () => `${t("result.expert")} · ${t("result.deal", { n: deal })}`,
    view,
    onkeydown: (event) => plays[shown]?.onkeydown?.(event),
    close() {
      life.abort();
      for (const play of Object.values(plays)) play.close?.();
    },
  };
}

/** @param {Wire.Comparison} comparison */
function parting({ mine, theirs, parted }) {
  if (parted === null) return h("p", { "data-show": "parted" }, t("compare.same"));
  /** @type {Record<string, Content>} */
  const cards = {
    mine: cardChip(mine.played[parted].card),
    theirs: cardChip(theirs.played[parted].card),
  };
  const fill = { n: Math.floor(parted / 4) + 1, mine: "|mine|", theirs: "|theirs|" };
  const words = t("compare.parted", fill).split("|");
  return h(
    "p",
    { "data-show": "parted" },
    words.map((part, n) => (n % 2 ? cards[part] : part)),
  );
}
