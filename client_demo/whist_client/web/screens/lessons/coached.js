// A whole deal at a real table, with the coach's advice at every turn.
import { h } from "../../lib/dom.js";
import { go, query, ROOT, tableAddress } from "../../lib/navigate.js";
import { closePanel, openPanel } from "../../lib/stage.js";
import { recall, store } from "../../lib/storage.js";
import { refusal, t } from "../../lib/words.js";
import { keptSeat } from "../../model/kept-seats.js";
import { markLearned } from "../../model/lessons.js";
import { myName } from "../../model/me.js";
import { setRival } from "../../model/rival.js";
import { Session } from "../../net/session.js";
import { button } from "../../parts/controls.js";
import { taught } from "../../parts/terms.js";
import { heading, titleOf } from "./teacher.js";

/** Back to the deal that I left, or its result after a reload, or else a new one. @param {Wire.Layout} deal */
function session(deal) {
  const kept = keptSeat(recall("coached", ""));
  if (kept) return new Session({ type: "resume", table: kept.code, token: kept.token });
  const pace = query("pace") === "instant" ? "instant" : "slow";
  return new Session({ type: "create", name: myName(), level: "easy", pace, deals: [deal] });
}

/** In a panel, since a phone's cloth has no room for it beside the first hint. @param {Lesson} lesson */
function introduce(lesson) {
  const view = () => [
    h("p", null, taught(t("lessons.coached"))),
    button("begin-deal.primary", t("terms.ok"), closePanel, { "data-focus": true }),
  ];
  openPanel({ title: () => titleOf(lesson), view });
}

/** Whoever has turned to another lesson, or to the list, gets a new deal the next time. */
export function forgetFinishedDeal() {
  if (recall("coachedOver", false)) store("coached", "");
}

/** @param {Lesson} lesson @param {Wire.Layout} deal @param {Visit["tableScene"]} tableScene @returns {Scene} */
export function coachedDeal(lesson, deal, tableScene) {
  const over = (/** @type {Sitting} */ { table }) => table.sheet.length > 0;
  setRival(null);
  return tableScene(session(deal), {
    coached: true,
    shown(message, sitting) {
      // From the next deal on it is a table like any other.
      if ((sitting.table.deal?.number ?? 1) > 1) {
        store("coached", "");
        return go(tableAddress(sitting.code), { replace: true });
      }
      if (message.type !== "snapshot" && message.type !== "score") return;
      if (recall("coached", "") !== sitting.code) introduce(lesson);
      store("coached", sitting.code);
      store("coachedOver", over(sitting));
      if (over(sitting)) markLearned(lesson.name);
    },
    ended(why) {
      store("coached", "");
      go(`${ROOT}learn`, { replace: true, notice: why.type === "error" ? refusal(why) : "" });
    },
    banner(sitting) {
      const played = sitting.table.deal?.played ?? [];
      if (!over(sitting)) return heading(lesson, played.length / 52);
      const moral = t(/** @type {Phrase} */ (`lesson.${lesson.name}.moral`));
      return h("section.slip", null, h("p", null, taught(moral)));
    },
  });
}
