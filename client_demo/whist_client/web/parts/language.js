// Choosing the page's language.
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { setPrefs } from "../lib/prefs.js";
import { redraw } from "../lib/stage.js";
import { language, LANGUAGES, setLanguage, t } from "../lib/words.js";
import { button, icon } from "./controls.js";

/** @param {string} code */
export async function chooseLanguage(code) {
  await setLanguage(code).catch(() => toast(t("error.not_loaded")));
  setPrefs({ language: language() });
  redraw();
}

/** A language's name in its own words. @param {string} code */
export function languageName(code) {
  const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** Offers the next language, in words that its speakers can read. */
export function languageButton() {
  const next = LANGUAGES[(LANGUAGES.indexOf(language()) + 1) % LANGUAGES.length];
  const label = [icon("globe"), h("span", { lang: next, translate: "no" }, languageName(next))];
  return button("language.plain", label, () => chooseLanguage(next));
}
