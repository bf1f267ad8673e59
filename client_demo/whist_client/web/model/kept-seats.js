// The tokens of this browser's seats, which save a trip to the door, and the seats that it claims.
import { recall, store } from "../lib/storage.js";

/** @typedef {{ code: string, token: string, seat: Seat | null }} KeptSeat */

const SEATS_KEPT = 100;

/** The latest first. */
export const keptSeats = () => recall("seats", /** @type {KeptSeat[]} */ ([]));

/** @param {string} code */
export const keptSeat = (code) => keptSeats().find((kept) => kept.code === code);

/** @param {string} code */
const keptElsewhere = (code) => keptSeats().filter((kept) => kept.code !== code);

/** @param {KeptSeat} kept */
export function keepSeat(kept) {
  setClaim(kept.code, false);
  store("seats", [kept, ...keptElsewhere(kept.code)].slice(0, SEATS_KEPT));
}

/** @param {string} code */
export function forgetSeat(code) {
  store("seats", keptElsewhere(code));
}

const claims = () => recall("claims", /** @type {string[]} */ ([]));

/** Whether I have a seat at that table, by my own word, with no token for it. @param {string} code */
export const claimsSeat = (code) => claims().includes(code);

/** @param {string} code @param {boolean} claimed */
export function setClaim(code, claimed) {
  const others = claims().filter((other) => other !== code);
  store("claims", claimed ? [code, ...others].slice(0, SEATS_KEPT) : others);
}
