// The page's language. Each is a folder of lang/, with a file for each feature. The build joins
// those into two parts, "first" and "later", and lists the languages in index.html.
import { withMarks } from "./marks.js";
import { asset } from "./navigate.js";

/** @typedef {Record<string, string | number>} Fillings */

export const LANGUAGES = (document.documentElement.dataset.languages ?? "en").split(" ");

/** @type {Record<string, string | Record<string, string>>} */
const phrases = {};
/** The parts whose words are here. */
const parts = new Set(["first"]);
/** @type {Promise<void> | undefined} */
let later;

export const language = () => document.documentElement.lang;

/** The first of these languages that we have. @param {Array<string | null>} wishes */
export function pickLanguage(wishes) {
  const codes = wishes.map((wish) => wish?.toLowerCase().split("-")[0] ?? "");
  return codes.find((wish) => LANGUAGES.includes(wish)) ?? "en";
}

/** @param {string} code @param {string} part @returns {Promise<typeof phrases>} */
const fetchWords = async (code, part) => (await fetch(asset(`words-${code}-${part}.json`))).json();

/** Changes all the words, or none. @param {string} code @returns {Promise<void>} */
export async function setLanguage(code) {
  const files = await Promise.all([...parts].map((part) => fetchWords(code, part)));
  if (files.length < parts.size) return setLanguage(code); // the later words came meanwhile
  Object.assign(phrases, ...files);
  document.documentElement.lang = code;
}

/** Adds the words that the first card does not need. @returns {Promise<void>} */
export function loadLaterWords() {
  const code = language();
  return (later ??= fetchWords(code, "later").then(
    (words) => {
      if (code !== language()) return ((later = undefined), loadLaterWords());
      Object.assign(phrases, words);
      parts.add("later");
    },
    (error) => ((later = undefined), Promise.reject(error)),
  ));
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
  if (phrase === undefined) return undefined;
  return withMarks(phrase).replace(/\{(\w+)\}/g, (_, gap) =>
    (fill[gap] ?? "").toLocaleString(language()),
  );
}

/** The keys of the phrases that are here, in their files' order. @param {RegExp} pattern */
export const keysLike = (pattern) => Object.keys(phrases).filter((key) => pattern.test(key));

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language()).format(items);
}

/** Only a perfect score is 100, and only none is 0. @param {number} percent */
export function percentText(percent) {
  const whole = percent % 100 ? Math.min(99, Math.max(1, Math.round(percent))) : percent;
  return (whole / 100).toLocaleString(language(), { style: "percent" });
}

/** @param {string} level */
export const levelName = (level) => known(`level.${level}`) ?? level;

/** Why the server said no. @param {Pick<Wire.Error, "code" | "reason">} error */
export function refusal({ code, reason }) {
  return known(`error.${reason}`) ?? known(`error.${code}`) ?? t("error.other");
}

/** Those who sit out score halves. @param {number} tricks */
export const figure = (tricks) =>
  `${Math.floor(tricks).toLocaleString(language())}${tricks % 1 ? "½" : ""}`;
