// A big button with a picture, a name and a note.
import { h } from "../../lib/dom.js";
import { known } from "../../lib/words.js";
import { button, icon } from "../../parts/controls.js";

/**
 * @param {string} action its `data-action` and classes; its words are `tile.NAME` and `tile.NAME.note`
 * @param {import("../../parts/controls.js").Icon} picture
 * @param {() => unknown} act
 * @param {string} [note] in place of the usual one
 */
export function tile(action, picture, act, note) {
  const key = `tile.${action.split(".")[0]}`;
  const words = [h("b", null, known(key)), h("small", null, note ?? known(`${key}.note`))];
  return button(action, [icon(picture), h("span", null, words)], act);
}

/** A line behind one of the doors. @type {typeof tile} */
export const line = (name, picture, act, note) => tile(`${name}.tile.line`, picture, act, note);
