// The ways to a table, and where one ends up when turned away from it.
import { addressedTable, query, ROOT, tableAddress } from "../core/address.js";
import { h } from "../core/dom.js";
import { forgetSeat, prefs } from "../core/memory.js";
import { toast } from "../core/notices.js";
import { show } from "../core/stage.js";
import { known, refusal, t } from "../core/words.js";
import { showHome } from "../screens/home.js";
import { tableView } from "./layout.js";
import { Sitting } from "./sitting.js";

/** @typedef {import("../net/session.js").Entry} Entry */

/** @type {Pace[]} */
const PACES = ["slow", "normal", "fast", "instant"];

/** The one that has asked for a table and has not been let in yet. @type {Sitting | undefined} */
let knocking;
let pendingDoor = 0;

export const myName = () => prefs.name.trim() || t("name.default");

/** @param {Partial<Wire.Create>} [wishes] whatever differs from my usual game */
export function openTable(wishes) {
  const pace = PACES.find((name) => name === query("pace")) ?? prefs.pace;
  const { level, honours } = prefs;
  enter({ type: "create", name: myName(), level, honours, pace, ...wishes });
}

/** @param {Entry} entry */
export function enter(entry) {
  if (knocking && entry.type !== "resume") return; // a second tap must not take a second seat
  if (entry.type === "resume") showWaiting();
  const sitting = new Sitting(entry, {
    admitted() {
      knocking = undefined;
      const address = tableAddress(sitting.code) + (query("lang") ? `?lang=${query("lang")}` : "");
      // Going back to a deal's link would deal it again.
      const replace = addressedTable() === sitting.code || query("deal") !== null;
      history[replace ? "replaceState" : "pushState"](null, "", address);
      const view = () => tableView(sitting);
      show({ title: () => sitting.title(), view, close: () => sitting.close() });
    },
    ended(why) {
      if (knocking === sitting) knocking = undefined;
      sitting.close();
      turnAway(entry, sitting.code, why);
    },
  });
  knocking = sitting;
}

export function stopEntering() {
  knocking?.close();
  knocking = undefined;
  pendingDoor += 1;
}

/** @param {Entry} entry @param {string} code empty if it was never let in @param {Wire.Error | Wire.Left} why */
function turnAway(entry, code, why) {
  const table = code || ("table" in entry ? entry.table : "");
  if (why.type === "left") {
    // A damaged table may come back from a backup, and my seat with it.
    if (entry.type !== "watch" && why.reason !== "table_damaged") forgetSeat(table);
    if (why.reason === "left") goHome("");
    else showDoor(table, known(`left.${why.reason}`) ?? t("left.other"));
  } else if (table) {
    if (["bad_token", "unknown_table"].includes(why.code)) forgetSeat(table);
    showDoor(table, refusal(why));
  } else if (addressedTable()) {
    toast(refusal(why));
  } else {
    goHome(refusal(why));
  }
}

/** @param {string} notice */
function goHome(notice) {
  history.replaceState(null, "", ROOT);
  showHome(notice);
}

function showWaiting() {
  const heading = () => h("h1", { tabindex: -1 }, t("link.connecting"));
  const view = () => h("main.lounge.bare", null, heading(), h("a", { href: ROOT }, t("home")));
  show({ title: () => t("title"), view });
}

/** The invite link's page. @param {string} code @param {string} [notice] */
export function showDoor(code, notice = "") {
  const mine = ++pendingDoor;
  showWaiting();
  import("../screens/door.js").then(
    ({ door }) => mine === pendingDoor && show(door(code, notice)),
    () => toast(t("error.not_loaded")),
  );
}
