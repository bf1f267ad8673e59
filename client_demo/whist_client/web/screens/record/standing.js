// How good I am, in a sentence, and the kinds of mistake that cost me most.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { known, levelName, t } from "../../lib/words.js";
import { practiceAddress } from "../../model/practice.js";
import { socket } from "../../net/socket.js";
import { button } from "../../parts/controls.js";
import { tenths } from "../../parts/par.js";

/** @param {Wire.MyRecord} record */
function sentence({ plays_like: levels = [], beyond }) {
  if (!levels.length) return t("standing.too_early");
  const [low, high] = [levels[0], levels[levels.length - 1]].map(levelName);
  if (beyond) return t(beyond === "above" ? "standing.above" : "standing.below", { low });
  return low === high ? t("standing.like", { low }) : t("standing.between", { low, high });
}

/** @param {AbortSignal} signal */
export function standing(signal) {
  /** @type {Wire.WeakSpots | undefined} */
  let weak;
  void socket.insist({ type: "weak_spots" }, signal).then((answer) => {
    if (answer.type === "weak_spots") weak = answer;
    redraw();
  });

  /** @param {Wire.WeakSpot} spot */
  function line({ topic, mistakes, cost }) {
    const name = known(`topic.${topic}`) ?? topic;
    const props = { "data-topic": topic, "aria-label": `${t("tile.practise")}: ${name}` };
    const words = t("standing.spot", { n: mistakes, cost: tenths(cost) });
    return h(
      "li",
      null,
      h("p", null, h("b", null, name, ": "), words),
      button("practise.small", t("tile.practise"), () => go(practiceAddress(topic)), props),
    );
  }

  return (/** @type {Wire.MyRecord} */ record) =>
    record.deals > 0 &&
    h(
      "section.paper.standing",
      { key: "standing", "data-show": "standing" },
      h("h2", null, sentence(record)),
      h("p.quiet", null, t(record.plays_like?.length ? "standing.how" : "standing.how.early")),
      weak?.spots.length
        ? [
            h("p", null, t("standing.spots", { n: weak.deals })),
            h("ul", null, weak.spots.map(line)),
          ]
        : null,
    );
}
