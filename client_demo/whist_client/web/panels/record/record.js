// My record, as the server keeps it.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { recall } from "../../lib/storage.js";
import { refusal, t } from "../../lib/words.js";
import { levelOptions } from "../../model/seats.js";
import { socket } from "../../net/socket.js";
import { noticeLine } from "../../parts/controls.js";
import { grid } from "../../parts/grid.js";
import { challenges } from "./challenges.js";
import { luck } from "./luck.js";
import { overPar } from "./over-par.js";
import { recentDeals, run } from "./recent.js";

/** @typedef {{ won: number, lost: number, pointsWon: number, pointsLost: number }} OldTally */

export function panel() {
  /** @type {Wire.MyRecord | Wire.Error | undefined} */
  let answer;
  const life = new AbortController();
  const outings = challenges();
  void socket.insist({ type: "record" }, life.signal).then((found) => {
    answer = found;
    redraw();
  });

  function view() {
    if (!answer) return h("p.quiet", null, t("loading"));
    if (answer.type === "error") return [noticeLine(refusal(answer)), earlier()];
    if (!answer.deals)
      return [h("p", { "data-show": "deals" }, t("record.empty")), outings(), earlier()];
    return [
      h("p.deals-played", { "data-show": "deals" }, t("record.deals_played", { n: answer.deals })),
      run(answer.recent),
      results(answer.results),
      overPar(answer),
      luck(answer.luck),
      outings(),
      recentDeals(answer.recent),
      earlier(),
    ];
  }
  return { title: () => t("record"), view, close: () => life.abort() };
}

/**
 * @template Row
 * @param {Partial<Record<string, Row>>} rows by level, and "people"
 * @param {(row: Row) => string[]} cells
 */
function byCompany(rows, cells) {
  const companies = [...levelOptions(), ["people", t("record.people")]];
  return companies.flatMap(([against, name]) => {
    const row = rows[against];
    if (!row) return [];
    const figures = cells(row).map((text) => h("td", null, text));
    return [h("tr", { "data-against": against }, h("th", { scope: "row" }, name), figures)];
  });
}

/** @param {Wire.MyRecord["results"]} all */
function results(all) {
  const outOf = (/** @type {Wire.Tally} */ { won = 0, played = 0 }) =>
    played ? `${won}/${played}` : "–";
  const rows = byCompany(all, ({ deals, games, rubbers }) => [deals, games, rubbers].map(outOf));
  const heads = [t("record.against"), t("record.deals"), t("record.games"), t("record.rubbers")];
  return rows.length > 0 && h("div.tallies", null, grid(t("record.caption"), heads, rows));
}

/** Rubbers that the first release counted in this browser. */
function earlier() {
  const tallies = recall("record", /** @type {Record<string, OldTally>} */ ({}));
  const rows = byCompany(tallies, (tally) => [
    `${tally.won}–${tally.lost}`,
    `${tally.pointsWon}–${tally.pointsLost}`,
  ]);
  const heads = [t("record.against"), t("record.rubbers"), t("record.points")];
  return rows.length > 0 && h("div.tallies.earlier", null, grid(t("record.earlier"), heads, rows));
}
