// All of the table that its first cards can do without. It is fetched while they go round.
import { h } from "../../lib/dom.js";
import { loadAhead } from "../../lib/load.js";
import { t } from "../../lib/words.js";
import { mistakeLeft } from "../../model/practice.js";
import { chat } from "../../panels/chat.js";
import { openReview, sheet } from "../../panels/sheet.js";

export { followClubOf } from "../../model/club.js";
export { whyWon } from "../../model/why-won.js";
export { heedKnocks } from "../../panels/knock.js";
export { announce, announceTable } from "./announce.js";
export { startDrag } from "./drag.js";
export { interval } from "./interval.js";
export { onKey } from "./keys.js";
export { bench, myTurn } from "./waiting.js";

/** So that they open when the server is away, which is when the menu is wanted. */
export function fetchPanels() {
  return loadAhead(
    import("../../panels/menu.js"),
    import("../../panels/players.js"),
    import("../../panels/settings.js"),
    import("../../panels/invite.js"),
    import("../../panels/last-trick.js"),
  );
}

export const fetchReview = () => loadAhead(import("../../panels/review/review.js"));

/** On coming back from Try it again. @param {Sitting} sitting */
export function resumeReview(sitting) {
  const left = mistakeLeft();
  if (left) openReview(sitting, left.number);
}

/** The column beside the table. @param {Sitting} sitting */
export function beside(sitting) {
  return h(
    "aside.beside",
    null,
    h("h2", null, t("sheet")),
    h("div.scrolling", { tabindex: 0, role: "group", "aria-label": t("sheet") }, sheet(sitting)),
    h("h2", null, t("tool.chat")),
    chat(sitting),
  );
}
