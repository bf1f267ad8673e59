// Which lessons I have finished. The server tells my other devices; this browser's own list
// serves until it has been told.
import { recall, store } from "../lib/storage.js";
import { askAsMe, me } from "./me.js";

const learnedHere = () => recall("lessons", /** @type {string[]} */ ([]));

export const learned = () => [...learnedHere(), ...(me.now?.lessons ?? [])];

/** @param {string} name */
export function markLearned(name) {
  store("lessons", [...new Set([...learnedHere(), name])]);
  void askAsMe({ type: "learned", lesson: name });
}

/** Tells the server of lessons that were finished without a connection. */
export async function shareLearned() {
  if (!me.now) await askAsMe({ type: "me" });
  const untold = learnedHere().filter((name) => me.now && !me.now.lessons.includes(name));
  for (const lesson of untold) void askAsMe({ type: "learned", lesson });
}
