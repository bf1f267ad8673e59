// What a first visit is offered, and no later one.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { recall, store } from "../../lib/storage.js";
import { t } from "../../lib/words.js";
import { keptSeats } from "../../model/kept-seats.js";
import { hasRecord, me } from "../../model/me.js";
import { button, iconButton } from "../../parts/controls.js";

/** On an iPhone's home screen the page has storage of its own, and so may be a new player. */
export const isFreshApp = () =>
  Reflect.get(navigator, "standalone") === true &&
  !recall("appAnswered", false) &&
  !(hasRecord() || me.now?.tables.length || me.now?.lessons.length || keptSeats().length);

/** Its view, for one showing of the home page. @returns {() => Content} */
export function lessonOffer() {
  let open = !recall("offered", false) && !keptSeats().length && !recall("lessons", []).length;
  store("offered", true);
  function decline() {
    open = false;
    redraw();
    document.querySelector("button")?.focus();
  }
  return () =>
    open &&
    !(me.now?.deals || me.now?.lessons.length) &&
    h(
      "aside.paper.offer",
      { "aria-label": t("tile.learn") },
      h(
        "div",
        null,
        h("p", null, h("b", null, t("home.new")), " ", t("home.new.offer")),
        button("teach-me.small.primary", t("home.new.yes"), () => go(`${ROOT}learn/next`)),
      ),
      iconButton("close", t("home.new.no"), decline),
    );
}
