// On the home page: friends who have finished, rematches, and deals that I have left half played.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import {
  dayText,
  keepFresh,
  myChallenges,
  playChallenge,
  unfinishedDay,
} from "../../model/challenges.js";
import { challengeLine, listLine, whoseChallenge } from "../../parts/challenge-list.js";

const MOST_SHOWN = 3;
/** After this, one with no news is found only in My record. */
const RECENT_SECONDS = 7 * 86400;

/** Keeps the news fresh, and returns its view. @param {AbortSignal} signal */
export function news(signal) {
  keepFresh(signal);
  return () => {
    const all = myChallenges();
    const live = all.filter(({ expired }) => !expired);
    const recent = live.filter(({ at }) => at > Date.now() / 1000 - RECENT_SECONDS);
    const awaits = (/** @type {Wire.MyTournament} */ { rematch }) =>
      rematch && !all.some(({ code }) => code === rematch);
    const day = unfinishedDay();
    const lines = [
      ...live.filter(({ unseen }) => unseen).map(challengeLine),
      ...recent.filter(awaits).map(rematchLine),
      ...(day ? [dayLine(day)] : []),
      ...recent.filter(({ unseen, rematch }) => !unseen && !rematch).map(challengeLine),
    ];
    const list = h("ul.challenge-list", null, lines.slice(0, MOST_SHOWN));
    const heading = h("h2", null, t("challenges"));
    return lines.length > 0 && h("section.paper.challenge-news", null, heading, list);
  };
}

/** @param {Wire.MyTournament} line */
function rematchLine(line) {
  const code = line.rematch ?? "";
  const play = () => playChallenge(code);
  return listLine(code, t("challenge.rematch.waits"), [whoseChallenge(line)], play, true);
}

/** @param {Wire.MyDay} day */
function dayLine({ code, day }) {
  const title = t("daily.of", { day: dayText(day) });
  return listLine(code, title, [t("challenge.go_on")], () => playChallenge(code));
}
