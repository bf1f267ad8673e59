// The three games as the page names them, and the one that I like to play. No scoring is done here.
import { prefs, setPrefs } from "../lib/prefs.js";
import { known, levelName, t } from "../lib/words.js";

/** @typedef {NonNullable<Wire.Rules["game"]>} Game */
/** @typedef {{ length?: number, trumps: Wire.Rules["trumps"], honours: boolean }} Variant */

/** @type {Record<Game, Variant>} */
const USUAL = {
  short: { trumps: null, honours: true },
  classic: { length: 7, trumps: null, honours: false },
  tricks: { length: 8, trumps: ["H", "D", "S", "C"], honours: false },
};

export const GAMES = /** @type {Game[]} */ (Object.keys(USUAL));

/** @param {Wire.Rules} settings a table's settings hold its rules */
export const gameOf = (settings) => settings.game ?? "short";

/** @param {Wire.Rules} settings */
export const hasRubbers = (settings) => gameOf(settings) === "short";

/** Whether the rubber is over or, where there are none, the game. @param {Wire.Snapshot} table */
export function inBreak({ settings, rubber, phase, sheet }) {
  if (hasRubbers(settings)) return Boolean(rubber);
  if (settings.tournament) return false; // its tricks go to the tournament, and win no game
  return phase === "between_deals" && Boolean(sheet[sheet.length - 1]?.game);
}

/** Whether a tournament's table has had all its deals. @param {Wire.Snapshot} table */
export const playedOut = ({ settings, sheet }) =>
  Boolean(settings.tournament) && sheet.length === settings.length;

/** @param {string} trump a suit, or "NT" */
export const trumpName = (trump) => known(`suit.${trump}`) ?? t("no_trumps");

/** @param {Wire.Rules} settings */
export const gameTitle = (settings) =>
  t(`game.${gameOf(settings)}.named`, { n: settings.length ?? 0 });

/** @param {Wire.Rules} settings */
export function trumpsLine({ trumps }) {
  if (!trumps) return t("trumps.turned");
  const key = trumps.length > 1 ? "trumps.in_turn" : "trumps.always";
  return t(key, { trumps: trumps.map(trumpName).join(", ") });
}

/** A table's rules in two short sentences. @param {Wire.Settings} settings */
export function rulesLine(settings) {
  const game = gameTitle(settings);
  const honours = t(settings.honours ? "game.with_honours" : "game.without_honours", { game });
  return `${gameOf(settings) === "tricks" ? `${game}.` : honours} ${trumpsLine(settings)}`;
}

/** Said only where it isn't the usual. @param {Wire.Settings} settings */
export function partnerLine({ partner = "normal" }) {
  return partner === "normal" ? "" : t("news.partner", { level: levelName(partner) });
}

export const myGame = () => GAMES.find((game) => game === prefs.game) ?? "short";

/** How I last chose to play that game. @param {Game} game @returns {Variant} */
export function myVariant(game) {
  return { ...USUAL[game], ...prefs.variants[game] };
}

/** @param {Game} game @param {Partial<Variant>} changes */
export function setVariant(game, changes) {
  setPrefs({ variants: { ...prefs.variants, [game]: { ...prefs.variants[game], ...changes } } });
}

/** The part of `create` that asks for my game. @returns {Partial<Wire.Create>} */
export function myRules() {
  const { honours, ...rules } = myVariant(myGame());
  return { rules: { game: myGame(), ...rules }, honours, partner: prefs.partner };
}

/** The part of `create` that asks for another table like this. @param {Wire.Settings} settings */
export function likeThis({ level, partner = "normal", pace, honours, game, length, trumps }) {
  const wishes = { level, partner, pace, honours, rules: { game, length, trumps } };
  return /** @type {Partial<Wire.Create>} */ (wishes);
}
