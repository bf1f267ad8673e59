// The page's language. A language is one file in lang/; the server lists them in index.html.
import { asset } from "./address.js";

/** @typedef {Record<string, string | number>} Fillings */

export const LANGUAGES = (document.documentElement.dataset.languages ?? "en").split(" ");

/** @type {Record<string, string | Record<string, string>>} */
let phrases = {};

export const language = () => document.documentElement.lang;

/** Loads the first of these languages that we have. @param {Array<string | null>} wishes */
export async function loadLanguage(wishes) {
  const codes = wishes.map((wish) => wish?.toLowerCase().split("-")[0] ?? "");
  const code = codes.find((wish) => LANGUAGES.includes(wish)) ?? "en";
  phrases = await (await fetch(asset(`lang/${code}.json`))).json();
  document.documentElement.lang = code;
}

/** A phrase with its {gaps} filled. `n` picks the plural. @param {Phrase} key @param {Fillings} [fill] */
export function t(key, fill) {
  return known(key, fill) ?? key;
}

/** The same for a key built from one of the wire's open sets. @param {string} key @param {Fillings} fill */
export function known(key, fill = {}) {
  let phrase = phrases[key];
  if (typeof phrase === "object") {
    phrase = phrase[new Intl.PluralRules(language()).select(Number(fill.n))] ?? phrase.other;
  }
  return /** @type {string | undefined} */ (
    phrase?.replace(/\{(\w+)\}/g, (_, gap) => (fill[gap] ?? "").toLocaleString(language()))
  );
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language()).format(items);
}

/** @param {string} level */
export const levelName = (level) => known(`level.${level}`) ?? level;

/** Why the server said no. @param {Pick<Wire.Error, "code" | "reason">} error */
export function refusal({ code, reason }) {
  return known(`error.${reason}`) ?? known(`error.${code}`) ?? t("error.other");
}
