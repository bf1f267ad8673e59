// Asks a nameless host for a name, once, just before others would first read it.
import { h } from "../lib/dom.js";
import { prefs } from "../lib/prefs.js";
import { openPanel } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { shareName } from "../model/me.js";
import { button } from "../parts/controls.js";
import { nameField } from "../parts/lounge.js";
import { portraitChoice } from "../parts/portraits.js";

export const nameIsWanted = () => !prefs.name.trim() && !recall("nameAsked", false);

/** @param {() => unknown} then */
export function nameQuestion(then) {
  function done() {
    store("nameAsked", true);
    void shareName();
    then();
  }
  return [
    h("p", null, t("naming.help")),
    nameField(done),
    portraitChoice(),
    button("named.primary", t("naming.done"), done),
  ];
}

/** @param {() => unknown} then */
export function withName(then) {
  if (!nameIsWanted()) return then();
  openPanel({ title: () => t("naming"), view: () => nameQuestion(then) });
}
