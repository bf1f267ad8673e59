// The home page: a game in one tap, whatever waits for me, and two doors to all else.
// A first visit has ten controls at most, so a new feature is a line in people.js or learning.js.
import { isKept, onDevice, serverless } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { loadAhead } from "../../lib/load.js";
import { addressIsPassing, query } from "../../lib/navigate.js";
import { prefs } from "../../lib/prefs.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { openTable } from "../../model/entering.js";
import { gameTitle, myGame, myVariant } from "../../model/games.js";
import { askAsMe, hasRecord, keyTrouble, me, myName } from "../../model/me.js";
import { nameText } from "../../model/seats.js";
import { linkTo } from "../../panels/everywhere.js";
import { button, noticeLine } from "../../parts/controls.js";
import { languageButton } from "../../parts/language.js";
import { banner } from "../../parts/lounge.js";
import { isFreshApp, lessonOffer } from "./offer.js";
import { tiles } from "./tiles.js";

/** The deal that the address last asked for. A refusal brings us home without it. */
let askedDeal = "";
/** Somebody who taps Play now at once must not wait behind the operator's words. */
const OPERATOR_AFTER_MS = 600;

/** @param {string} notice @returns {Scene} */
export function homeScene(notice) {
  const life = new AbortController();
  const wrongDeal = notice && askedDeal;
  askedDeal = query("deal") ?? "";
  let settled = false;
  setTimeout(() => ((settled = true), life.signal.aborted || redraw()), OPERATOR_AFTER_MS);

  /**
   * A part of the page that is fetched only once there is something for it to show.
   * @template {object} Module
   * @param {() => unknown} isDue
   * @param {() => Promise<Module>} fetchPart
   * @param {(module: Module) => () => Content} start gives its view
   */
  function whenDue(isDue, fetchPart, start) {
    /** @type {(() => Content) | undefined} */
    let view;
    return () => {
      if (view || !isDue()) return view?.();
      view = () => null;
      const importing = fetchPart();
      void loadAhead(importing).then(async ([{ status }]) => {
        if (status !== "fulfilled" || life.signal.aborted) return;
        view = start(await importing);
        redraw();
      });
      return null;
    };
  }
  /** @param {{ news(signal: AbortSignal): () => Content }} module */
  const news = (module) => module.news(life.signal);

  const trouble = whenDue(
    // eslint-disable-next-line compat/compat -- Safari before 18 errs only in another site's frame
    () => keyTrouble() || !navigator.cookieEnabled,
    () => import("../../panels/key-trouble.js"),
    (module) => module.troublePaper,
  );
  const signal = whenDue(
    () => serverless || isKept(),
    () => import("./signal.js"),
    (module) => module.signalPaper,
  );
  const saveLink = whenDue(
    () => addressIsPassing,
    () => import("../../panels/save-link.js"),
    (module) => module.saveLinkOffer,
  );
  const app = whenDue(
    isFreshApp,
    () => import("./fresh-app.js"),
    (module) => module.question,
  );
  const correction = whenDue(
    () => wrongDeal,
    () => import("../../parts/code-entry.js"),
    (module) => () => module.codeEntry(wrongDeal),
  );
  const clubs = whenDue(
    () => me.now?.clubs?.length,
    () => import("./my-clubs.js"),
    news,
  );
  const drives = whenDue(
    () => me.now?.tournaments?.some(({ format }) => format === "drive"),
    () => import("./my-drives.js"),
    news,
  );
  const carryOn = whenDue(
    () => me.now?.tables.length || me.now?.waiting?.length,
    () => import("./carry-on.js"),
    news,
  );
  const challenges = whenDue(
    () => me.now?.daily?.days.length || me.now?.tournaments?.length,
    () => import("./challenges.js"),
    news,
  );
  const operator = whenDue(
    () => settled && !serverless,
    () => import("./operator.js"),
    news,
  );
  if (me.now) void askAsMe({ type: "me" }, life.signal); // it is as old as the last hello

  const offer = askedDeal ? () => null : lessonOffer();
  const usual = () => [
    trouble(),
    notice && h("div.paper", null, noticeLine(notice), correction()),
    signal(),
    clubs(),
    (onDevice || !serverless) && playNow(),
    saveLink(),
    drives(),
    offer(),
    carryOn(),
    challenges(),
    tiles(),
    h(
      "div.links",
      null,
      hasRecord() && linkTo("record"),
      linkTo("devices"),
      linkTo("settings"),
      languageButton(),
    ),
    operator(),
  ];
  const view = () =>
    h(
      "main.lounge.home",
      null,
      banner(t("title"), t("home.tagline")),
      h("div.hall", null, isFreshApp() && !serverless ? app() : usual()),
    );
  return { title: () => t("title"), view, close: () => life.abort() };
}

/** The one big button, and under it the choices that it will use. */
function playNow() {
  const game = gameTitle({ game: myGame(), ...myVariant(myGame()) });
  const choices = [
    h("span", { translate: "no" }, nameText(myName())),
    ` · ${game} · ${t(`level.${prefs.level}`)} `,
    h("u", null, t("home.change")),
  ];
  return h(
    "div.play-now",
    null,
    button("play-now.gilt.big", t("play_now"), openTable, { "data-focus": true }),
    button("choices.plain", h("span", null, choices), () => loadPanel(import("./choices.js"))),
  );
}
