// What this browser remembers: settings, seats and the record. It works without storage too.

/** @typedef {{ code: string, token: string, seat: Seat, stage: "waiting" | "playing" | "over" }} KeptSeat */
/** @typedef {{ won: number, lost: number, pointsWon: number, pointsLost: number }} Tally */

const SEATS_KEPT = 40;
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} blank @returns {T} */
function read(name, blank) {
  try {
    const value = unsaved.get(name) ?? JSON.parse(localStorage.getItem(`whist.${name}`) ?? "null");
    return value?.constructor === Object(blank).constructor ? value : blank;
  } catch {
    return blank;
  }
}

/** @param {string} name @param {unknown} value */
function write(name, value) {
  try {
    localStorage.setItem(`whist.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export const prefs = {
  name: "",
  language: "",
  theme: "auto",
  level: /** @type {Level} */ ("normal"),
  pace: /** @type {Pace} */ ("normal"),
  honours: true,
  large: false,
  fourColours: false,
  oneTap: false,
  playForced: false,
  sounds: false,
  ...read("prefs", {}),
};

/** @param {Partial<typeof prefs>} changes */
export function setPrefs(changes) {
  Object.assign(prefs, changes);
  write("prefs", { ...read("prefs", {}), ...changes });
  applyLooks();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyLooks);

export function applyLooks() {
  const { classList } = document.documentElement;
  classList.toggle("dark", prefs.theme === "auto" ? darkSystem.matches : prefs.theme === "dark");
  classList.toggle("large", prefs.large);
  classList.toggle("four-colours", prefs.fourColours);
}

/** The latest first. */
export const keptSeats = () => read("seats", /** @type {KeptSeat[]} */ ([]));

/** @param {string} code */
export const keptSeat = (code) => keptSeats().find((kept) => kept.code === code);

/** @param {string} code */
const keptElsewhere = (code) => keptSeats().filter((kept) => kept.code !== code);

/** @param {KeptSeat} kept */
export function keepSeat(kept) {
  write("seats", [kept, ...keptElsewhere(kept.code)].slice(0, SEATS_KEPT));
}

/** @param {string} code */
export function forgetSeat(code) {
  write("seats", keptElsewhere(code));
}

/** Rubbers by the opponents' level, or under "people". */
export const record = () => read("record", /** @type {Record<string, Tally>} */ ({}));

/** @param {string} against @param {boolean} won @param {number} value */
export function recordRubber(against, won, value) {
  const tally = record()[against] ?? { won: 0, lost: 0, pointsWon: 0, pointsLost: 0 };
  tally[won ? "won" : "lost"] += 1;
  tally[won ? "pointsWon" : "pointsLost"] += value;
  write("record", { ...record(), [against]: tally });
}
