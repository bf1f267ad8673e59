// My clubs, each with its news.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { t } from "../../lib/words.js";
import { keepFresh } from "../../model/challenges.js";
import { clubAddress, namesOf } from "../../model/club.js";
import { meetingText } from "../../model/club-plans.js";
import { me } from "../../model/me.js";
import { button, icon } from "../../parts/controls.js";
import { named } from "../../parts/papers.js";

/** @param {AbortSignal} signal */
export function news(signal) {
  keepFresh(signal);
  return () => h("div.home-tiles.door-lines", { key: "clubs" }, me.now?.clubs?.map(tile));
}

/** @param {Wire.MyClub} club */
function tile({ code, title, next_meeting: next, newcomers, asking }) {
  const notes = [
    asking > 0 && t("club.n_asking", { n: asking }),
    newcomers.length > 0 &&
      t("club.joined", { names: namesOf(newcomers.map((name) => ({ name }))) }),
    next && meetingText(next),
  ].filter(Boolean);
  const words = [
    h("b", null, named(title)),
    h("small", null, notes.join(" · ") || t("club.yours")),
  ];
  const label = [icon("club"), h("span", null, words)];
  return button("my-club.tile.line", label, () => go(clubAddress(code)), { key: code });
}
