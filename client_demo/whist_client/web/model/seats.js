// Seats and sides, and what to call those who sit in them.
import { deviceLevels, onDevice } from "../lib/device.js";
import { known, levelName, t } from "../lib/words.js";
import { inBreak } from "./games.js";

/** Clockwise. @type {Seat[]} */
export const SEATS = ["N", "E", "S", "W"];
const PLACES = ["bottom", "left", "top", "right"];
const NAME_FITS = 24;
export const LONGEST_NAME = 40;
/** The name of whoever gave none, as it is sent. */
export const GUEST = "Guest";
const FORMER_PLAYER = "Former player";

/** A name as it is shown: the two that stand for none are in the reader's language. @param {string} name */
export const nameText = (name) =>
  name === GUEST ? t("name.default") : name === FORMER_PLAYER ? t("name.former") : name;

/** @param {Seat} seat @returns {Side} */
export const sideOf = (seat) => ("NS".includes(seat) ? "NS" : "EW");

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "NS" ? "EW" : "NS");

/** The viewer's side first. @param {Seat | null} me */
export function sidesFor(me) {
  const ours = sideOf(me ?? "S");
  return [ours, otherSide(ours)];
}

/** Where a seat is drawn: the viewer sits at the bottom. @param {Seat} seat @param {Seat | null} me */
export function placeOf(seat, me) {
  return PLACES[(SEATS.indexOf(seat) - SEATS.indexOf(me ?? "S") + 4) % 4];
}

/** @param {Side} side @param {Seat | null} me */
export const whose = (side, me) => (!me ? side : side === sideOf(me) ? "we" : "they");

/** @param {Side} side @param {Seat | null} me */
export const sideName = (side, me) => t(`side.${whose(side, me)}`);

/** Partners share a colour, and the viewer's is always the same. @param {Side} side @param {Seat | null} me */
export const teamOf = (side, me) => (side === sidesFor(me)[0] ? "ours" : "theirs");

/** The seats in which people sit. @param {Wire.Seats} seats */
export const people = (seats) => SEATS.filter((seat) => seats[seat].kind === "human");

/** @param {Player} player */
export const isAbsent = (player) => player.kind === "human" && player.status !== "present";

/** @param {Player} player */
const isProgram = (player) => player.kind === "human" && Boolean(player.program);

/** A name, for where nothing else says that it is a program's. @param {Player} player @param {string} name */
export const introduced = (player, name) =>
  isProgram(player) ? t("player.program.named", { name }) : name;

/** Keeps a name written right to left from reordering the sentence around it. @param {string} name */
export function isolated(name) {
  const turnsText = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;
  return turnsText.test(name) ? `\u2068${name}\u2069` : nameText(name);
}

/** A name that fits in a sentence. @param {string} name */
export function shortened(name) {
  const letters = [...name];
  return isolated(
    letters.length > NAME_FITS ? `${letters.slice(0, NAME_FITS - 4).join("")}…` : name,
  );
}

/** Those whose name looks, to the server, like an earlier one at their table. @type {WeakSet<Player>} */
const namesakes = new WeakSet();

/** @param {Wire.Snapshot} table */
export function noteNamesakes({ seats, people }) {
  for (const seat of SEATS) if ((people?.[seat]?.namesake ?? 1) > 1) namesakes.add(seats[seat]);
}

/** @param {string} name @param {string} other */
export function looksAlike(name, other) {
  const plain = (/** @type {string} */ text) =>
    shortened(text)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\p{C}\p{Z}]/gu, "");
  return plain(name) === plain(other);
}

/** A name, with its seat if another player has the same. @param {Wire.Seats} seats @param {Seat} seat */
export function nameAt(seats, seat, name = seats[seat].name, whole = false) {
  const alike = (/** @type {Seat} */ other) =>
    other !== seat && looksAlike(seats[other].name, name);
  const shared = SEATS.some(alike) || namesakes.has(seats[seat]);
  return (whole ? isolated(name) : shortened(name)) + (shared ? ` (${seat})` : "");
}

/** @param {{ person: Wire.Person, player: { name: string } }} waiter */
export const waiterName = ({ person: { namesake = 1 }, player }) =>
  shortened(player.name) + (namesake > 1 ? ` (${namesake})` : "");

/** A bot's level, a person's absence, or that it is somebody's program. @param {Player} player */
export function standing(player) {
  if (player.kind === "bot") return t("player.bot", { level: levelName(player.level) });
  return known(`status.${player.status}`) ?? (isProgram(player) ? t("player.program") : "");
}

/** Who has seen a hand that they don't hold, until the deal's end. @param {Wire.Snapshot} table */
export function seenWarnings({ phase, deal }) {
  const warnings = (phase === "playing" ? (deal?.seen ?? []) : []).map(({ seat, name, let_in }) =>
    t(let_in ? "tag.seen_elsewhere" : "news.seen", {
      name: shortened(name),
      seat: t(`seat.${seat}`),
    }),
  );
  return [...new Set(warnings)];
}

/** Whether seats and honours may change now. @param {Wire.Snapshot} table */
export const atRest = (table) => table.phase === "waiting" || inBreak(table);

/** @returns {Array<[Level, string]>} */
export function levelOptions() {
  const levels = /** @type {const} */ (["easy", "normal", "hard", "expert"]);
  return (onDevice ? deviceLevels() : levels).map((level) => [level, t(`level.${level}`)]);
}
