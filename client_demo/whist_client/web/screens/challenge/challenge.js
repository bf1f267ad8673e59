// The day's deals or a challenge with friends: before the cards, at the table, and the result.
import { h } from "../../lib/dom.js";
import { dropQuery, query } from "../../lib/navigate.js";
import { toast } from "../../lib/notices.js";
import { prefs } from "../../lib/prefs.js";
import { redraw } from "../../lib/stage.js";
import { refusal, t } from "../../lib/words.js";
import { isOver, keepFresh, playChallenge } from "../../model/challenges.js";
import { myPace } from "../../model/entering.js";
import { askAsMe } from "../../model/me.js";
import { linkTo } from "../../panels/everywhere.js";
import { languageButton } from "../../parts/language.js";
import { button } from "../../parts/controls.js";
import { habit } from "../../parts/habit.js";
import { banner } from "../../parts/lounge.js";
import { tournamentScene } from "../../parts/tournament-scene.js";
import { Invitation } from "./inviting.js";
import { opening } from "./opening.js";
import { result } from "./result.js";
import { gone, titleOf, waitingForBots, welcome } from "./welcome.js";

/**
 * @typedef {object} Page what its views share
 * @property {import("../../model/tournament.js").Following} following
 * @property {Invitation} invitation
 * @property {ReturnType<typeof habit>} habit
 * @property {() => void} play
 * @property {() => void} rematch
 */

/** @param {Visit} visit @returns {Scene} */
export function screen(visit) {
  if (visit.code === "NEW") return opening();
  const life = new AbortController();
  let atOnce = query("play") !== null;
  dropQuery("play");
  /** A second tap must not enter twice, or ask for the rematch's rematch. */
  let busy = false;
  let doneWithTable = false;
  /** @type {Wire.Error | undefined} */
  let lapsed;
  /** @type {Page} */
  let page;

  /** @param {Wire.Tournament} now @param {Wire.Tournament | null} before */
  function changed(now, before) {
    if (atOnce && !now.you) void enter();
    atOnce = false;
    if (now.phase === "finished" && before?.phase !== "finished") {
      void askAsMe({ type: "me" }, life.signal); // for the streak and the calendar
    }
  }

  async function enter() {
    if (busy) return;
    busy = true;
    const answer = await page.following.tryToEnter();
    busy = false;
    if (answer.type === "error" && answer.reason === "attempt_lapsed") lapsed = answer;
    else if (answer.type === "error") toast(refusal(answer));
    redraw();
  }

  function play() {
    const day = page.following.now?.challenge?.day;
    // The page may have stood open since yesterday.
    if (visit.code === "DAILY" && day && isOver(day)) playChallenge("daily", true);
    else void enter();
  }

  async function rematch() {
    if (busy) return;
    busy = true;
    const answer = await page.following.ask({ type: "rematch", name: prefs.name.trim() || null });
    busy = false;
    if (answer.type === "error") toast(refusal(answer));
    else if (answer.type === "tournament") playChallenge(answer.code);
  }

  /** @returns {Content[]} the banner, and all else */
  function parts() {
    const { now } = page.following;
    const trouble = lapsed ?? page.following.trouble;
    if (trouble) return gone(trouble, visit.code);
    if (now?.phase === "finished") return result(page, now);
    if (now?.challenge?.played === now?.conditions.deals && now) return waitingForBots(page, now);
    if (now && !now.you && !busy) return welcome(page, now);
    return [banner(now ? titleOf(now) : t("title"), t("link.connecting"))];
  }

  function view() {
    const [top, ...rest] = parts();
    const usual = [linkTo("home"), linkTo("rules"), linkTo("record"), linkTo("settings")];
    const links = h("div.links", null, usual, languageButton());
    const props = { key: page.following.now?.phase, "data-phase": page.following.now?.phase };
    return h("main.lounge.challenge", props, top, h("div.hall", null, rest, links));
  }

  function showResult() {
    doneWithTable = true;
    redraw();
  }

  return tournamentScene(visit, { pace: myPace, changed }, (following) => {
    const invitation = new Invitation(following, life.signal);
    page = { following, invitation, habit: habit(), play, rematch };
    keepFresh(life.signal, () => following.now?.phase !== "playing");
    return {
      title: () => (following.now ? `${titleOf(following.now)} · ${t("title")}` : t("title")),
      view,
      inFront: () => doneWithTable,
      close: () => life.abort(),
      table: {
        tags: () => [following.now?.challenge?.day ? titleOf(following.now) : t("challenge")],
        tools: (_, usual) =>
          following.now?.challenge?.day ? usual : [usual.slice(0, -1), invitation.tool()],
        afterLastDeal: () =>
          button("see-result.primary", t("challenge.see_result"), showResult, {
            "data-focus": true,
          }),
      },
    };
  });
}
