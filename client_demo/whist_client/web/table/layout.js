// The table's screen, put together.
import { h } from "../core/dom.js";
import { redraw } from "../core/stage.js";
import { t } from "../core/words.js";
import { board } from "./board.js";
import { chat } from "./chat.js";
import { felt } from "./felt.js";
import { hand } from "./hand.js";
import { interval } from "./interval.js";
import { prompt } from "./prompt.js";
import { sheet } from "./sheet.js";
import { tools } from "./tools.js";

// With this much room the sheet and the chat stay open beside the cloth.
const roomy = matchMedia(
  "(min-width: 1180px) and (min-height: 600px) and (orientation: landscape)",
);
roomy.addEventListener("change", redraw);

/** @param {Sitting} sitting */
export function tableView(sitting) {
  const { table, session, seat } = sitting;
  const deal = table.phase === "playing" && table.deal;
  if (roomy.matches) sitting.unread = 0;
  return h(
    "div.table",
    {
      "data-phase": table.phase,
      "data-pace": table.settings.pace,
      "data-offline": !session.online,
    },
    h(
      "main.play",
      null,
      h("h1.unseen", { tabindex: -1 }, t("title")),
      board(sitting),
      deal
        ? [felt(sitting, deal), prompt(sitting), seat && hand(sitting, deal)]
        : interval(sitting),
      tools(sitting),
    ),
    roomy.matches &&
      h(
        "aside.beside",
        null,
        h("h2", null, t("sheet")),
        h("div.scrolling", null, sheet(sitting)),
        h("h2", null, t("tool.chat")),
        chat(sitting),
      ),
  );
}
