// The door to every way of playing with people. A new one is a line here, and two phrases.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { findTable, openTable } from "../../model/entering.js";
import { withName } from "../../panels/naming.js";
import { OpenTables } from "./open-tables.js";
import { line } from "./tile.js";

export function panel() {
  const life = new AbortController();
  const open = new OpenTables(life.signal);
  const view = () => [
    h(
      "div.door-lines",
      null,
      line("play-friends", "people", () => withName(() => openTable({ wait: true }))),
      line("enter-code", "invite", () => loadPanel(import("./joining.js"))),
      line("challenge", "swords", () => go(`${ROOT}c/new`)),
      line("new-club", "club", () => loadPanel(import("../../panels/new-club.js"))),
      line("run-drive", "tea", () => loadPanel(import("../../panels/drive-setup.js"))),
      open.mayBeOne && line("find-table", "chat", findTable),
    ),
    open.view(),
  ];
  return { title: () => t("tile.people"), view, close: () => life.abort() };
}
