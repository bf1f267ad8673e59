// The table's menu: what a phone's three tools have no room for. It fits on the smallest screen.
import { onDevice } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { go, ROOT } from "../lib/navigate.js";
import { closePanel, loadPanel, openPanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { openAnotherTable } from "../model/entering.js";
import { likeThis } from "../model/games.js";
import { partnersCards } from "../model/partner.js";
import { atRest, isAbsent, people } from "../model/seats.js";
import { confirmFirst } from "../parts/confirm.js";
import { button, icon } from "../parts/controls.js";
import { clubLink } from "./club-link.js";

/** @param {Sitting} sitting */
export function panel(sitting) {
  const view = () => [
    h("div.menu.tiles", null, atTheTable(sitting)),
    h("div.menu.beyond", null, beyond(sitting)),
  ];
  return { title: () => t("tool.menu"), view };
}

/** @param {string} action @param {import("../parts/controls.js").Icon} picture @param {Content} label @param {() => unknown} act */
const item = (action, picture, label, act) => button(`${action}.item`, [icon(picture), label], act);

/** @param {Sitting} sitting */
const hasCompany = ({ table, seat }) => people(table.seats).some((other) => other !== seat);

/** @param {Sitting} sitting */
function atTheTable(sitting) {
  const { table, seat } = sitting;
  /** @param {Promise<{ panel(sitting: Sitting): Panel }>} module */
  const open = (module) => loadPanel(module, sitting);
  const takeBack = () => (closePanel(), sitting.send({ type: "take_back" }));
  const ordinary = !table.settings.tournament;
  const company = ordinary && hasCompany(sitting);
  const talk = company || (ordinary && table.talk.some(({ kind }) => kind === "chat"));
  return [
    item("sheet", "sheet", t("tool.sheet"), () => open(import("./sheet.js"))),
    item("last-trick", "trick", t("tool.last-trick"), () => open(import("./last-trick.js"))),
    ordinary &&
      !onDevice &&
      item("invite", "invite", t("tool.invite"), () => open(import("./invite.js"))),
    talk && item("chat", "chat", t("tool.chat"), () => open(import("./chat.js"))),
    // Without company it is among the tools.
    company &&
      seat &&
      table.phase === "playing" &&
      item("take-back", "undo", t("tool.take-back"), takeBack),
    partnersCards(sitting).length > 0 &&
      item("why", "why", t("tool.why"), () => open(import("./why.js"))),
  ];
}

/** @param {Sitting} sitting */
function beyond(sitting) {
  const { settings } = sitting.table;
  const ordinary = !settings.tournament;
  const going = { title: () => t("going"), view: () => h("div.menu", null, waysOut(sitting)) };
  return [
    ordinary &&
      item("players", "people", t("players"), () => loadPanel(import("./players.js"), sitting)),
    item("rules", "rules", t("rules"), () => loadPanel(import("./rules.js"), settings)),
    item("settings", "settings", t("settings"), () => loadPanel(import("./settings.js"), sitting)),
    ordinary && (sitting.seat || sitting.waits)
      ? item("going", "leave", t("going"), () => openPanel(going))
      : item("home", "home", t("home"), () => go(ROOT)),
  ];
}

/** Each says what becomes of my seat. @param {Sitting} sitting */
function waysOut(sitting) {
  const { waits, table } = sitting;
  const heir = table.waiting?.some(({ player }) => !isAbsent(player));
  const loss = waits ? "waiting.leave" : heir ? "waiting.leave.seat" : null;
  async function leave() {
    const sure = await confirmFirst(t("leave.question"), t(loss ?? "leave.warning"), t("leave"));
    if (sure) sitting.send({ type: "leave" });
  }
  /** @param {Phrase} label @param {Phrase} help */
  const told = (label, help) => h("span", null, t(label), " ", h("small", null, t(help)));
  return [
    clubLink(".item"),
    item("home", "home", told("home", waits ? "waiting.kept" : "going.home"), () => go(ROOT)),
    !hasCompany(sitting) &&
      item("new-game", "again", told("tool.new-game", "going.new_game"), () => newGame(sitting)),
    item("leave", "leave", told("leave", loss ?? "going.leave"), leave),
  ];
}

/** @param {Sitting} sitting */
async function newGame(sitting) {
  const ask = () => confirmFirst(t("new_game.question"), t("table_kept"), t("tool.new-game"));
  if (atRest(sitting.table) || (await ask()))
    openAnotherTable(sitting, likeThis(sitting.table.settings));
}
