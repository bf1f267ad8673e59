// The door to every way of learning. A new one is a line here, and two phrases.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { practiceAddress } from "../../model/practice.js";
import { line } from "./tile.js";

export function panel() {
  const view = () =>
    h(
      "div.door-lines",
      null,
      line("learn", "hint", () => go(`${ROOT}learn`)),
      line("practise", "again", () => go(practiceAddress())),
      line("rules", "rules", () => loadPanel(import("../../panels/rules.js"))),
    );
  return { title: () => t("tile.learning"), view };
}
