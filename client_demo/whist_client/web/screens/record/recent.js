// My last deals: as a picture of how they went, and as a list that opens each.
import { h } from "../../lib/dom.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { known, language, levelName, t } from "../../lib/words.js";
import { trumpName } from "../../model/games.js";
import { mistakeLeft } from "../../model/practice.js";
import { button } from "../../parts/controls.js";
import { explained } from "../../parts/terms.js";

const SHOWN_AT_FIRST = 8;
const EVEN = 6.5;
const FEWEST_COLUMNS = 20;

/** A bar for each deal that counts, up for a win and down for a loss. @param {Wire.PastDeal[]} recent */
export function run(recent) {
  const deals = recent.filter(({ preset }) => !preset).reverse();
  if (!deals.length) return null;
  const columns = Math.max(deals.length, FEWEST_COLUMNS);
  const bars = deals.map(({ tricks }, x) =>
    h(tricks > EVEN ? "rect.up" : "rect.down", {
      x: x + 0.12,
      width: 0.76,
      y: Math.min(0, EVEN - tricks),
      height: Math.abs(tricks - EVEN),
    }),
  );
  const won = deals.filter(({ tricks }) => tricks > EVEN).length;
  const summary = t("record.run.summary", { won, n: deals.length });
  const reach = Math.max(3.5, ...deals.map(({ tricks }) => Math.abs(tricks - EVEN)));
  const viewBox = `0 ${-reach} ${columns} ${2 * reach}`;
  const props = { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": summary };
  return h(
    "figure.run",
    null,
    h("svg", props, bars, h("path", { d: `M0 0H${columns}` })),
    h("figcaption", null, explained(`${summary} ${t("record.run")}`)),
  );
}

/** Returns their view. */
export function recentDeals() {
  let all = false;
  /** @param {Wire.PastDeal[]} recent */
  return (recent) => {
    const shown = all ? recent : recent.slice(0, SHOWN_AT_FIRST);
    const showAll = () => ((all = true), redraw());
    const parts = [
      h("h2", null, t("record.recent")),
      h(
        "ol.past-deals",
        null,
        shown.map((deal) => pastDeal(deal, recent)),
      ),
      shown.length < recent.length &&
        button("all-deals", t("carry_on.all", { n: recent.length }), showAll),
    ];
    return recent.length > 0 && h("section.paper", { key: "deals" }, parts);
  };
}

/** @param {Wire.PastDeal} deal @param {Wire.PastDeal[]} recent */
function pastDeal(deal, recent) {
  const when = new Date(deal.ended_at * 1000).toLocaleString(language(), {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const against =
    deal.against === "people"
      ? t("record.with_people")
      : t("carry_on.bots", { level: levelName(deal.against) });
  const marks = [
    known(`record.rubber.${deal.rubber_result}`) ?? known(`record.game.${deal.game_result}`),
    deal.preset && t("record.preset"),
    deal.on_device && t("record.on_device"),
    deal.assisted && t("record.assisted"),
  ];
  const facts = [trumpName(deal.trump), when, ...marks].filter(Boolean).join(" · ");
  const title = known(`record.of.${deal.tournament}`) ?? against;
  const counter = h(
    "i",
    { role: "img", "aria-label": t("tricks", { n: deal.tricks }) },
    deal.tricks,
  );
  const words = [counter, h("span", null, h("b", null, title), h("small", null, facts))];
  const look = deal.tricks > EVEN ? "up" : "down";
  const opener = button(`past-deal.item.${look}`, words, () => review(deal, recent));
  return h("li", { key: deal.number }, opener);
}

/** On coming back from Try it again. @param {Wire.PastDeal[]} recent */
export function resumeReview(recent) {
  const deal = recent.find(({ number }) => number === mistakeLeft()?.number);
  if (deal) review(deal, recent);
}

/** @param {Wire.PastDeal} deal @param {Wire.PastDeal[]} recent */
function review(deal, recent) {
  const [first, last] = [recent[recent.length - 1].number, recent[0].number];
  const seatIn = (/** @type {number} */ number) => recent[last - number]?.seat;
  void loadPanel(
    import("../../panels/review/review.js"),
    { record: true, first, last, seatIn },
    deal.number,
  );
}
