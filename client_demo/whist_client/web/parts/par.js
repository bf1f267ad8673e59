// What the cards were worth, beside what was taken. One deal proves little, so nothing is praised.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/stage.js";
import { language, t } from "../lib/words.js";
import { rivalAt } from "../model/rival.js";
import { isolated, sideOf, whose } from "../model/seats.js";
import { explained } from "./terms.js";

/** The last deal asked about. @type {{ key: string, par?: Wire.Par, asking: AbortController } | undefined} */
let last;

/** @param {number} tricks */
export const tenths = (tricks) =>
  tricks.toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Wire.Par} par @param {Wire.SheetLine} score @param {Side} side @param {Seat | null} me */
export const parText = (par, score, side, me) =>
  t(`par.${whose(side, me)}`, { worth: tenths(par.tricks[side]), took: score.tricks[side] });

/** Under a deal's result. It asks by itself, and holds its place until the answer comes. @param {Sitting} sitting */
export function parLine(sitting) {
  const { table, scoredAs: me } = sitting;
  const score = table.sheet[table.sheet.length - 1];
  if (!score || !sitting.code) return null;
  const key = `${sitting.code}/${score.number}`;
  if (last?.key !== key) void ask(sitting, key, score.number);
  if (!last?.par) return h("p.par.quiet", { "aria-live": "polite" });
  const rival = score.number === 1 && rivalAt(sitting.code);
  const words = [
    parText(last.par, score, sideOf(me ?? "S"), me),
    rival && t("rival", { name: isolated(rival.name), n: rival.took }),
  ];
  const text = explained(words.filter(Boolean).join(" "));
  return h("p.par.quiet", { "aria-live": "polite", "data-show": "par" }, text);
}

/** @param {Sitting} sitting @param {string} key @param {number} deal */
async function ask(sitting, key, deal) {
  last?.asking.abort();
  const mine = { key, asking: new AbortController() };
  last = mine;
  const par = await sitting.ask({ type: "par", deal }, mine.asking.signal);
  if (par.type === "par") Object.assign(mine, { par });
  redraw();
}
