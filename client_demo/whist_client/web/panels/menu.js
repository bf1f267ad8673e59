// The table's menu: all that can be done here, since a phone shows only three tools.
import { h } from "../lib/dom.js";
import { go, ROOT } from "../lib/navigate.js";
import { setPrefs } from "../lib/prefs.js";
import { closePanel, loadPanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { openAnotherTable } from "../model/entering.js";
import { likeThis } from "../model/games.js";
import { partnersCards } from "../model/partner.js";
import { atRest, people } from "../model/seats.js";
import { confirmFirst } from "../parts/confirm.js";
import { button, choice, icon } from "../parts/controls.js";
import { everywhere } from "./everywhere.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast"]);

/** @param {Sitting} sitting */
export function panel(sitting) {
  /** @param {Pace} pace */
  function setPace(pace) {
    setPrefs({ pace });
    if (sitting.source.repace) sitting.source.repace();
    else sitting.send({ type: "configure", pace });
  }
  const view = () => [
    h("div.menu.tiles", null, atTheTable(sitting)),
    choice(
      "pace",
      t("pace"),
      PACES.map((pace) => [pace, t(`pace.${pace}`)]),
      sitting.table.settings.pace,
      sitting.may.configure.includes("pace") || sitting.source.repace ? setPace : null,
    ),
    h("div.menu", null, beyond(sitting)),
  ];
  return { title: () => t("tool.menu"), view };
}

/** @param {string} action @param {import("../parts/controls.js").Icon} picture @param {string} label @param {() => unknown} act */
const item = (action, picture, label, act) => button(`${action}.item`, [icon(picture), label], act);

/** @param {Sitting} sitting */
function atTheTable(sitting) {
  const { table, seat } = sitting;
  /** @param {Promise<{ panel(sitting: Sitting): Panel }>} module */
  const open = (module) => loadPanel(module, sitting);
  const takeBack = () => (closePanel(), sitting.send({ type: "take_back" }));
  const ordinary = !table.settings.tournament;
  return [
    ordinary && item("invite", "invite", t("tool.invite"), () => open(import("./invite.js"))),
    item("sheet", "sheet", t("tool.sheet"), () => open(import("./sheet.js"))),
    ordinary && item("chat", "chat", t("tool.chat"), () => open(import("./chat.js"))),
    item("last-trick", "trick", t("tool.last-trick"), () => open(import("./last-trick.js"))),
    seat &&
      table.phase === "playing" &&
      ordinary &&
      item("take-back", "undo", t("tool.take-back"), takeBack),
    seat &&
      ordinary &&
      people(table.seats).length === 1 &&
      item("new-game", "again", t("tool.new-game"), () => newGame(sitting)),
  ];
}

/** @param {Sitting} sitting */
function beyond(sitting) {
  async function leave() {
    const sure = await confirmFirst(t("leave.question"), t("leave.warning"), t("leave"));
    if (sure) sitting.send({ type: "leave" });
  }
  const why = () => loadPanel(import("./why.js"), sitting);
  const ordinary = !sitting.table.settings.tournament;
  return [
    partnersCards(sitting).length > 0 && item("why", "why", t("why.title"), why),
    ordinary &&
      item("players", "people", t("players"), () => loadPanel(import("./players.js"), sitting)),
    everywhere("item", sitting.table.settings),
    item("home", "home", t(sitting.seat ? "home.keep" : "home"), () => go(ROOT)),
    ordinary && sitting.seat && item("leave", "leave", t("leave"), leave),
  ];
}

/** @param {Sitting} sitting */
async function newGame(sitting) {
  const ask = () => confirmFirst(t("new_game.question"), t("table_kept"), t("tool.new-game"));
  if (atRest(sitting.table) || (await ask()))
    openAnotherTable(sitting, likeThis(sitting.table.settings));
}
