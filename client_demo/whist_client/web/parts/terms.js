// The game's terms, made to give their meaning at a tap. lang/*/terms.json has the meanings.
import { h, patch } from "../lib/dom.js";
import { pieces } from "../lib/marks.js";
import { catchBack } from "../lib/navigate.js";
import { redraw } from "../lib/stage.js";
import { keysLike, known, loadLaterWords, t } from "../lib/words.js";
import { isUnderlined, noteRead } from "../model/learner.js";

let asked = false;

export const termNames = () => keysLike(/^term\.\w+$/).map((key) => key.slice("term.".length));

/** Until the meanings have come, text is only text: no card waits for them. @param {string} name */
function hasMeaning(name) {
  if (known(`term.${name}`)) return true;
  if (!asked) loadLaterWords().then(redraw, () => setTimeout(() => (asked = false), 5000));
  asked = true;
  return false;
}

/** @param {string} text @param {(name: string) => boolean} wanted @returns {Content} */
function withTerms(text, wanted) {
  const seen = new Set();
  const parts = pieces(text).map(([words, name]) => {
    if (!name || seen.has(name) || !wanted(name) || !hasMeaning(name)) return words;
    seen.add(name);
    return term(name, words);
  });
  // One box, so that a flex or grid parent doesn't pull the sentence apart.
  return seen.size ? h("span.explained", null, parts) : text;
}

/**
 * The same text, in which the terms that I may not know yet are tappable. Not for a control.
 * @param {string} text
 * @param {string[]} [except] terms to leave plain
 */
export const explained = (text, except = []) =>
  withTerms(text, (name) => isUnderlined(name) && !except.includes(name));

/** The same with every term, for the lessons and the rules. @param {string} text */
export const taught = (text) => withTerms(text, () => true);

/** A span, since a real button can't be part of a line of text. @param {string} name @param {string} word */
function term(name, word) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    event.stopPropagation();
    explain(name);
  }
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    ["Enter", " "].includes(event.key) && onclick(event);
  const control = { role: "button", tabindex: 0, "aria-haspopup": "dialog", onclick };
  const props = { ...control, key: name, "data-term": name, title: t("terms.hint") };
  return h("span.term", { ...props, onkeydown: (/** @type {any} */ e) => void onkeydown(e) }, word);
}

/** A term's title and its meaning. @param {string} name */
export function meaningOf(name) {
  const [title, ...rest] = (known(`term.${name}`) ?? "").split(": ");
  return { title, meaning: rest.join(": ") };
}

// A dialog of its own, so that it can lie over a panel.
const slip = document.createElement("dialog");
slip.id = "meaning";
slip.setAttribute("aria-labelledby", "meaning-title");
slip.setAttribute("aria-describedby", "meaning-text");
// The second half of a double tap must not put it away unread.
slip.addEventListener("click", (event) => event.detail < 2 && slip.close());
slip.addEventListener("keydown", (event) => event.stopPropagation());
slip.addEventListener("close", () => slip.open || slip.remove());

/** @param {string} name */
function explain(name) {
  const { title, meaning } = meaningOf(name);
  noteRead(name);
  patch(slip, [
    h("h2", { id: "meaning-title", tabindex: -1 }, title),
    h("p", { id: "meaning-text", key: name }, taught(meaning)),
    h("button.button", { type: "button", "data-action": "understood" }, t("terms.ok")),
  ]);
  if (!slip.open) {
    document.body.appendChild(slip).showModal();
    slip.onclose = catchBack(() => slip.close());
  }
  slip.querySelector("h2")?.focus();
}
