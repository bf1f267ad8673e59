// Rubbers and points that this browser has seen me win and lose.
import { h } from "../core/dom.js";
import { record } from "../core/memory.js";
import { t } from "../core/words.js";
import { levelOptions } from "../screens/parts.js";
import { grid } from "../table/sheet.js";

function view() {
  const tallies = record();
  const rows = [...levelOptions(), ["people", t("record.people")]].map(([against, name]) => {
    const { won = 0, lost = 0, pointsWon = 0, pointsLost = 0 } = tallies[against] ?? {};
    return h(
      "tr",
      { "data-against": against },
      h("th", { scope: "row" }, name),
      h("td", null, `${won}–${lost}`),
      h("td", null, `${pointsWon}–${pointsLost}`),
    );
  });
  const heads = [t("opponents"), t("record.rubbers"), t("board.points")];
  return [grid(t("record.caption"), heads, rows), h("p.quiet", null, t("record.kept"))];
}

export const panel = () => ({ title: () => t("record"), view });
