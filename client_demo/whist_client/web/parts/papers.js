// What a drive's screens and a club's are made of.
import { h } from "../lib/dom.js";
import { nameText } from "../model/seats.js";
import { button, icon } from "./controls.js";

/** A person's own words, in any script. @param {string} text */
export const named = (text) => h("bdi", { translate: "no" }, nameText(text));

/** @param {string} heading @param {Content[]} content */
export const section = (heading, ...content) =>
  h("section.paper", { key: heading }, h("h2", null, heading), content);

/** @param {string} action @param {import("./controls.js").Icon} picture @param {Content} label @param {() => unknown} act */
export const deed = (action, picture, label, act) => button(action, [icon(picture), label], act);

/** @param {string[]} names */
export function headings(names) {
  const cells = names.map((name) => h("th", { scope: "col" }, name));
  return h("thead", null, h("tr", null, cells));
}
