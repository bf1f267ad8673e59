// Passing messages, for the eye and for screen readers.
import { byId } from "./dom.js";
import { unmarked } from "./marks.js";

const TOAST_MS = 4500;

/** @param {string} id @param {string} text @param {number} most */
function append(id, text, most) {
  const list = byId(id);
  const line = Object.assign(document.createElement("p"), { textContent: unmarked(text) });
  list.append(line);
  if (list.childElementCount > most) list.firstElementChild?.remove();
  return line;
}

/** Tells screen readers alone. @param {string} text */
export function speak(text) {
  append("spoken", text, 30);
}

/** Shows a line for a few seconds, and speaks it. @param {string} text */
export function toast(text) {
  speak(text);
  for (const line of [...byId("toasts").children])
    if (line.textContent === unmarked(text)) line.remove();
  const line = append("toasts", text, 2);
  setTimeout(() => line.remove(), TOAST_MS);
}

/** Shows what is wrong with the connection until it is called with "". @param {string} text */
export function showTrouble(text) {
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
}

/** What is being waited for, by who waits. @type {Record<string, string>} */
const waits = {};

/** Shows that the server has been asked, until it is called with "". @param {string} text */
export function showBusy(text, who = "table") {
  waits[who] = text;
  byId("busy").textContent = Object.values(waits).find(Boolean) ?? "";
}
