// The sheet that a new rubber wipes from the table. This browser keeps it, for the last few tables.
import { recall, store } from "../lib/storage.js";

const TABLES_KEPT = 5;

/** @typedef {{ code: string, table: Wire.Snapshot, scoredAs: Seat | null }} Sheet */

const allKept = () => recall("lastSheets", /** @type {Sheet[]} */ ([]));

/** Before a deal is folded in. @param {Sheet} sheet @param {Wire.Dealt} dealt */
export function keepSheet({ code, table, scoredAs }, dealt) {
  if (!table.sheet.length || !(table.rubber || dealt.new_sheet)) return;
  const kept = { code, table: structuredClone({ ...table, talk: [] }), scoredAs };
  const others = allKept().filter((sheet) => sheet.code !== code);
  store("lastSheets", [kept, ...others].slice(0, TABLES_KEPT));
}

/** Only if this table's sheet follows straight on from it. @param {string} code @param {number} last its last deal */
export function lastSheet(code, last) {
  const kept = allKept().find((sheet) => sheet.code === code);
  const lines = kept?.table.sheet ?? [];
  return lines[lines.length - 1]?.number === last ? kept : null;
}
