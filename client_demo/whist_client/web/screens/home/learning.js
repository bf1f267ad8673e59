// The door to every way of learning. A new one is a line here, and two phrases.
import { canKeep, isSite, serverless } from "../../lib/device.js";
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
      !serverless && line("practise", "again", () => go(practiceAddress())),
      line("rules", "rules", () => loadPanel(import("../../panels/rules.js"))),
      canKeep &&
        line(
          "offline",
          "screen",
          () => go(`${ROOT}offline`),
          isSite ? t("tile.offline.site") : undefined,
        ),
    );
  return { title: () => t("tile.learning"), view };
}
