// A drive's result as a spreadsheet reads it.
import { t } from "../lib/words.js";
import { nameText } from "./seats.js";

/** Without it Excel reads the file in the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/**
 * @param {import("./drive.js").Sheet} sheet
 * @param {string} locale the browser's, as the spreadsheet beside it has the same, whatever the page's language
 */
export function resultCsv({ cards, rounds }, locale) {
  const numbers = new Intl.NumberFormat(locale, { useGrouping: false, numberingSystem: "latn" });
  // Where the comma is the decimal point, spreadsheets part their cells with semicolons.
  const separator = numbers.format(0.5).includes(",") ? ";" : ",";
  /** @param {string | number | null | undefined} value */
  function cell(value) {
    if (typeof value === "number") return numbers.format(value);
    if (!value) return "";
    return `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
  }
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
  return (
    BYTE_ORDER_MARK + [top, ...rows].map((row) => `${row.map(cell).join(separator)}\r\n`).join("")
  );
}
