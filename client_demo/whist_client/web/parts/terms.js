// The game's terms, found in any sentence and made to give their meaning at a tap.
// lang/*/terms.json has each one's meaning and its forms: a pattern, where * is any ending.
import { h, patch } from "../lib/dom.js";
import { catchBack } from "../lib/navigate.js";
import { redraw } from "../lib/stage.js";
import { keysLike, known, language, loadLaterWords, t } from "../lib/words.js";

/** By language. @type {Map<string, RegExp>} */
const finders = new Map();
let asked = false;

/** In the file's order, which puts "no trumps" before "trumps". */
export const termNames = () => keysLike(/^term\.\w+$/).map((key) => key.slice("term.".length));

/** Until the terms have come, text is only text: no card waits for them. */
function finder() {
  if (!asked) loadLaterWords().then(redraw, () => setTimeout(() => (asked = false), 5000));
  asked = true;
  const names = finders.has(language()) ? [] : termNames();
  if (names.length) {
    const forms = (/** @type {string} */ name) =>
      known(`term.${name}.forms`)?.replaceAll("*", "\\p{L}*");
    const any = names.map((name) => `(?<${name}>${forms(name)})`).join("|");
    finders.set(language(), new RegExp(`(^|[^\\p{L}])(?:${any})(?!\\p{L})`, "giu"));
  }
  return finders.get(language());
}

/**
 * The same text, with the first mention of each term tappable. Not for use inside a control.
 * @param {string} text
 * @param {string[]} [except] terms to leave plain
 * @returns {Content}
 */
export function explained(text, except = []) {
  const pattern = finder();
  if (!pattern) return text;
  const seen = new Set(except);
  /** @type {Content[]} */
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    const [name, word] = Object.entries(match.groups ?? {}).find(([, found]) => found) ?? [];
    if (!name || !word || seen.has(name)) continue;
    seen.add(name);
    const start = (match.index ?? 0) + match[1].length;
    parts.push(text.slice(done, start), term(name, word));
    done = start + word.length;
  }
  // One box, so that a flex or grid parent doesn't pull the sentence apart.
  return done ? h("span.explained", null, parts, text.slice(done)) : text;
}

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
  patch(slip, [
    h("h2", { id: "meaning-title", tabindex: -1 }, title),
    h("p", { id: "meaning-text", key: name }, explained(meaning, [name])),
    h("button.button", { type: "button", "data-action": "understood" }, t("terms.ok")),
  ]);
  if (!slip.open) {
    document.body.appendChild(slip).showModal();
    slip.onclose = catchBack(() => slip.close());
  }
  slip.querySelector("h2")?.focus();
}
