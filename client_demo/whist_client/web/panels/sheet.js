// The score sheet: this rubber deal by deal, and everybody's total for the evening.
import { h } from "../lib/dom.js";
import { load } from "../lib/load.js";
import { loadPanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { hasRubbers, inBreak } from "../model/games.js";
import { lastSheet } from "../model/last-sheet.js";
import { gameText, rubberText } from "../model/score-words.js";
import { nameAt, SEATS, shortened, sideName, sidesFor, waiterName } from "../model/seats.js";
import { button } from "../parts/controls.js";
import { grid } from "../parts/grid.js";
import { explained } from "../parts/terms.js";

/** @param {Sitting} sitting @param {number} number */
export function openReview(sitting, number) {
  loadPanel(import("./review/review.js"), sitting, number);
}

/** @typedef {import("../model/last-sheet.js").Sheet} Sheet */

/** @param {Sitting} sitting */
export function sheet(sitting) {
  const { table } = sitting;
  const rubbers = hasRubbers(table.settings);
  const earlier = (table.sheet[0]?.number ?? table.deal?.number ?? 1) - 1;
  const last = lastSheet(sitting.code, earlier);
  return h(
    "div.sheet",
    null,
    (earlier > 0 || inBreak(table)) && totals(table),
    table.sheet.length
      ? written(sitting, sitting)
      : h("p.quiet", null, t(rubbers ? "sheet.empty" : "sheet.empty.game")),
    last &&
      h(
        "details",
        { key: "last" },
        h("summary", null, t(hasRubbers(last.table.settings) ? "sheet.last" : "sheet.last.game")),
        h("div.sheet", null, written(sitting, last)),
      ),
    earlier > 0 &&
      h(
        "div.actions",
        null,
        button("earlier.small", t("sheet.earlier"), () => openReview(sitting, earlier)),
      ),
  );
}

/** @param {Sitting} sitting @param {Sheet} sheet */
function written(sitting, sheet) {
  const { table, scoredAs: me } = sheet;
  const numbers = table.sheet.map(({ number }) => number);
  const download = async () => (await load(import("./pbn.js")))?.downloadPbn(sitting, numbers);
  const label = t(hasRubbers(table.settings) ? "sheet.pbn" : "sheet.pbn.game");
  return [
    deals(sitting, sheet),
    table.sheet.some((line) => line.assisted) &&
      h("p.quiet", { "aria-hidden": "true" }, `* ${t("assisted")}`),
    table.rubber && h("p.result", null, explained(rubberText(table, me))),
    h("div.actions", null, button("rubber-pbn.small", label, download)),
  ];
}

const assistedMark = () => h("span.assisted", { role: "img", "aria-label": t("assisted") }, "*");

/** @param {Sitting} sitting @param {Sheet} sheet */
function deals(sitting, { table, scoredAs: me }) {
  const sides = sidesFor(me);
  const both = (/** @type {Wire.Pair} */ pair) => sides.map((side) => pair[side]).join("–");
  const { settings } = table;
  const honoured = settings.honours || hasRubbers(settings) ? [t("honours")] : [];
  const heads = [t("sheet.deal"), t("board.tricks"), ...honoured, t("board.points")];
  const rows = table.sheet.map((line) => {
    const { number, honour_points: honours } = line;
    const label = { "aria-label": t("sheet.review", { n: number }) };
    const review = () => openReview(sitting, number);
    return [
      h(
        "tr",
        null,
        h("th", { scope: "row" }, button("review.small", `${number} ›`, review, label)),
        h("td", null, both(line.tricks), line.assisted && assistedMark()),
        honoured.length > 0 && h("td", null, honours.NS || honours.EW ? both(honours) : "–"),
        h("td", null, h("b", null, both(line.points))),
      ),
      line.game &&
        h(
          "tr",
          null,
          h("td.game", { colspan: heads.length }, explained(gameText(line, me, settings))),
        ),
    ];
  });
  return grid(sides.map((side) => sideName(side, me)).join(" – "), heads, rows);
}

/** @param {Wire.Snapshot} table */
function totals({ seats, totals, settings, leavers = [], waiting = [] }) {
  /** @param {string} whose @param {string} name @param {number} total */
  function row(whose, name, total) {
    const signed = total > 0 ? `+${total}` : String(total).replace("-", "−");
    return h(
      "li",
      { "data-total": whose },
      h("span.abridged", { title: name }, name),
      " ",
      h("b", null, signed),
    );
  }
  const rows = [
    SEATS.map((seat) => row(seat, nameAt(seats, seat), totals[seat] ?? 0)),
    waiting.map((waiter) => row("waiting", waiterName(waiter), waiter.total ?? 0)),
    leavers
      .filter(({ total }) => total)
      .map(({ name, total }) => row("gone", t("sheet.gone", { name: shortened(name) }), total)),
  ];
  const unit = t(hasRubbers(settings) ? "sheet.rubber_points" : "sheet.games");
  const heading = h("p", null, h("b", null, t("sheet.totals")), " ", h("small.quiet", null, unit));
  return h("div.totals", null, heading, h("ul", null, rows));
}

/** @param {Sitting} sitting */
export const panel = (sitting) => ({ title: () => t("sheet"), view: () => sheet(sitting) });
