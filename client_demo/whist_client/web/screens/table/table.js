// The table's screen. A socket or a script may feed it: see `Source` in types/page.d.ts.
import { h } from "../../lib/dom.js";
import { redraw, waitingScene } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { people } from "../../model/seats.js";
import { board, tags } from "./board.js";
import { felt, restingFelt } from "./felt.js";
import { hand } from "./hand.js";
import { Presenter } from "./presenter.js";
import { panelAlert, promptLine, summons } from "./prompt.js";
import { tools } from "./tools.js";

const ROOMY = "(min-width: 700px) and (min-height: 521px)";
const ON_ITS_SIDE = "(orientation: landscape) and (max-height: 520px)";
/** With this much room the sheet and the chat stay open, once there is somebody to talk to. */
const WIDE = "(min-width: 1180px) and (min-height: 600px) and (orientation: landscape)";
/** Asked afresh: during `resize`, a kept answer is stale in WebKit and Firefox. @param {string} query */
const screenIs = (query) => matchMedia(query).matches;
addEventListener("resize", redraw);

/** @param {Source} source @param {TableOptions} [options] @returns {Scene} */
export function tableScene(source, options = {}) {
  const presenter = new Presenter(source, options);
  const { sitting } = presenter;
  return {
    title() {
      const call = sitting.table && summons(presenter);
      return call ? `● ${call} · ${t("title")}` : t("title");
    },
    view: () => (sitting.table ? view(presenter) : waitingScene().view()),
    alert: () => sitting.table && panelAlert(presenter),
    onkeydown: (event) => presenter.later?.onKey(presenter, event),
    close: () => presenter.close(),
  };
}

/** @param {Presenter} presenter */
function view(presenter) {
  const { sitting, options, later } = presenter;
  const { table, seat } = sitting;
  const shape = screenIs(ROOMY) ? "roomy" : screenIs(ON_ITS_SIDE) ? "side" : "phone";
  const deal = table.phase === "playing" && table.deal;
  const company = !table.settings.tournament && people(table.seats).some((other) => other !== seat);
  const beside = later && screenIs(WIDE) && (company || options.beside);
  return h(
    "div.table",
    {
      "data-shape": shape,
      "data-phase": table.phase,
      "data-pace": table.settings.pace,
      "data-offline": !sitting.online,
      onpointerdown: () => presenter.skipDeal(),
    },
    h(
      "main.play",
      null,
      h("h1.unseen", { tabindex: -1 }, t("title")),
      h("div.baize"),
      h(
        "header.rail",
        null,
        board(sitting),
        tags(sitting, [...(options.tags?.() ?? []), later?.bench(sitting)]),
      ),
      options.banner && h("div.strip", null, options.banner(sitting)),
      deal
        ? [
            felt(presenter, deal),
            promptLine(presenter),
            seat ? hand(presenter, deal, shape) : sitting.waits && later?.myTurn(sitting),
          ]
        : restingFelt(presenter, options.interval?.(sitting) ?? later?.interval(presenter)),
      tools(presenter, shape === "roomy", Boolean(beside)),
    ),
    beside && (options.beside ?? later.beside)(sitting),
  );
}
