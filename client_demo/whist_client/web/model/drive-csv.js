// A drive's result as a spreadsheet reads it.
import { csv } from "../lib/csv.js";
import { t } from "../lib/words.js";
import { nameText } from "./seats.js";

/**
 * @param {import("./drive.js").Sheet} sheet
 * @param {string} locale
 */
export function resultCsv({ cards, rounds }, locale) {
  const heads = [t("drive.place"), t("drive.name"), t("drive.room"), t("drive.tricks")];
  const halved = cards.some(({ standing }) => standing.totals?.length === 2);
  if (halved) heads.push(t("drive.first_half"), t("drive.second_half"));
  const rows = cards.map(({ standing: { place, name, bot, hall, tricks, totals }, lines }) => [
    place,
    nameText(name),
    t(bot ? "drive.bot" : hall ? "drive.hall" : "drive.online"),
    hall && !place ? null : tricks,
    ...(halved ? (totals?.length === 2 ? totals : [null, null]) : []),
    ...rounds.map((_, index) => lines.find(({ round }) => round === index + 1)?.tricks),
  ]);
  const top = [...heads, ...rounds.map((_, index) => t("drive.round", { n: index + 1 }))];
  return csv([top, ...rows], locale);
}
