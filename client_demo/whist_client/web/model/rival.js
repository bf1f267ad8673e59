// Whose result a replayed deal is set against. A deal's link carries it, on trust.
import { query } from "../lib/navigate.js";
import { recall, store } from "../lib/storage.js";
import { LONGEST_NAME } from "./seats.js";

/** @typedef {{ name: string, took: number }} Rival */

const TABLES_KEPT = 10;

/** For the table that is being opened. @type {Rival | null} */
let coming = null;

/** @param {Rival | null} next */
export const setRival = (next) => void (coming = next);

const allKept = () => recall("rivals", /** @type {Array<Rival & { code: string }>} */ ([]));

/** On arriving at a table: from here its rival outlasts a reload. @param {string} code @param {Wire.Snapshot} table */
export function meetRival(code, { deal }) {
  if (coming && deal?.preset && deal.number === 1) {
    store("rivals", [{ ...coming, code }, ...allKept()].slice(0, TABLES_KEPT));
  }
  coming = null;
}

/** For that table's first deal. @param {string} code */
export const rivalAt = (code) => allKept().find((kept) => kept.code === code);

/** @param {Rival} whose */
export const rivalQuery = ({ name, took }) => new URLSearchParams({ by: name, took: `${took}` });

/** @returns {Rival | null} */
export function rivalInAddress() {
  const name = [...(query("by") ?? "").trim()].slice(0, LONGEST_NAME).join("");
  const took = parseInt(query("took") ?? "");
  return name && took >= 0 && took <= 13 ? { name, took } : null;
}
