// The table's menu, and leaving.
import { go, ROOT } from "../core/address.js";
import { button, choice, icon } from "../core/controls.js";
import { h } from "../core/dom.js";
import { setPrefs } from "../core/memory.js";
import { closePanel, loadPanel, openPanel } from "../core/stage.js";
import { t } from "../core/words.js";
import { everywhere } from "../screens/parts.js";
import { openChat } from "../table/tools.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast"]);

/** @param {Sitting} sitting */
export function panel(sitting) {
  /** @param {Pace} pace */
  function setPace(pace) {
    setPrefs({ pace });
    sitting.send({ type: "configure", pace });
  }
  const leave = () =>
    confirmFirst(t("leave.question"), t("leave.warning"), t("leave"), () =>
      sitting.send({ type: "leave" }),
    );
  const players = () => loadPanel(import("./players.js"), sitting);
  const view = () => [
    choice(
      "pace",
      t("pace"),
      PACES.map((pace) => [pace, t(`pace.${pace}`)]),
      sitting.table.settings.pace,
      sitting.seat && setPace,
    ),
    h(
      "div.menu",
      null,
      button("players.item", [icon("people"), t("players")], players),
      button("open-chat.item", [icon("chat"), t("tool.chat")], () => openChat(sitting)),
      everywhere("item"),
      button("home.item", [icon("home"), t(sitting.seat ? "home.keep" : "home")], () => go(ROOT)),
      sitting.seat && button("leave.item", [icon("leave"), t("leave")], leave),
    ),
  ];
  return { title: () => t("tool.menu"), view };
}

/** @param {string} question @param {string} warning @param {string} verb @param {() => unknown} act */
export function confirmFirst(question, warning, verb, act) {
  function confirm() {
    closePanel();
    act();
  }
  const answers = [
    button("cancel", t("cancel"), closePanel, { "data-focus": true }),
    button("confirm.danger", verb, confirm),
  ];
  const view = () => [h("p", null, warning), h("div.actions", null, answers)];
  openPanel({ title: () => question, view });
}
