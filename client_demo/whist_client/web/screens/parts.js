// What the home page and the invite page share.
import { cardImage } from "../cards/face.js";
import { button, icon } from "../core/controls.js";
import { h } from "../core/dom.js";
import { prefs, setPrefs } from "../core/memory.js";
import { loadPanel } from "../core/stage.js";
import { t } from "../core/words.js";

const LONGEST_NAME = 40;

/** @param {string} title @param {string} line */
export function banner(title, line) {
  const honours = ["JC", "QD", "KS", "AH"].map((card, n) => cardImage(card, { vars: { n } }));
  return h(
    "div.banner",
    null,
    h("div.spread", { "aria-hidden": "true" }, honours),
    h("div", null, h("h1", { tabindex: -1 }, title), h("p", null, line)),
  );
}

/** @param {string} text */
export const noticeLine = (text) => text && h("p.notice", { key: text, role: "alert" }, text);

export function nameField() {
  const field = h("input", {
    name: "name",
    value: prefs.name,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    placeholder: t("name.default"),
    oninput: (/** @type {any} */ event) => setPrefs({ name: event.target.value }),
  });
  return h("label.field", null, h("span", null, t("name.label")), field);
}

/** The panels that need no table. @param {string} look a class for their buttons */
export function everywhere(look) {
  return [
    button(`rules.${look}`, [icon("rules"), t("rules")], () =>
      loadPanel(import("../panels/rules.js")),
    ),
    button(`record.${look}`, [icon("record"), t("record")], () =>
      loadPanel(import("../panels/record.js")),
    ),
    button(`settings.${look}`, [icon("settings"), t("settings")], () =>
      loadPanel(import("../panels/settings.js")),
    ),
  ];
}

/** @returns {Array<[Level, string]>} */
export function levelOptions() {
  const levels = /** @type {const} */ (["easy", "normal", "hard", "expert"]);
  return levels.map((level) => [level, t(`level.${level}`)]);
}
