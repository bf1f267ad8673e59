// Rows as a spreadsheet reads them.

/** Without it Excel reads the file in the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

export const CSV = "text/csv;charset=utf-8";

/**
 * @param {Array<Array<string | number | null | undefined>>} rows
 * @param {string} locale the browser's, as the spreadsheet beside it has the same, whatever the page's language
 */
export function csv(rows, locale) {
  const numbers = new Intl.NumberFormat(locale, { useGrouping: false, numberingSystem: "latn" });
  // Where the comma is the decimal point, spreadsheets part their cells with semicolons.
  const separator = numbers.format(0.5).includes(",") ? ";" : ",";
  /** @param {string | number | null | undefined} value */
  function cell(value) {
    if (typeof value === "number") return numbers.format(value);
    if (!value) return "";
    return `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
  }
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}
