// A challenge's page while there is no result to show.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { known, percentText, refusal, t } from "../../lib/words.js";
import {
  challengeAddress,
  dayText,
  myChallenges,
  playChallenge,
  unfinishedDay,
} from "../../model/challenges.js";
import { me } from "../../model/me.js";
import { shortened } from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { finishedText, whoseChallenge } from "../../parts/challenge-list.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner, nameField } from "../../parts/lounge.js";

/** @typedef {import("./challenge.js").Page} Page */

/** @param {Wire.Tournament} now */
export function titleOf(now) {
  const day = now.challenge?.day;
  if (!day) return whoseChallenge(now);
  return day < (me.now?.daily?.today ?? day)
    ? t("daily.of", { day: dayText(day) })
    : t("tile.daily");
}

/** @param {Page} page @param {Wire.Tournament} now */
export function welcome(page, now) {
  const day = now.challenge?.day;
  const deals = t("challenge.deals", { n: now.conditions.deals });
  const terms = h(
    "ul.how",
    null,
    h("li", null, t("challenge.how.same")),
    h("li", null, t("challenge.how.tricks")),
    h("li", null, t("challenge.how.once")),
  );
  const look = now.organising ? "play-challenge.big" : "play-challenge.primary.big";
  const play = button(look, t(now.organising ? "challenge.play.own" : "challenge.play"), page.play);
  if (day) {
    const left = unfinishedDay();
    const finish = left && t("daily.finish", { day: dayText(left.day) });
    return [
      banner(titleOf(now), `${dayText(day)} · ${deals}`),
      h(
        "div.paper",
        null,
        play,
        terms,
        left && button("finish-day", finish, () => playChallenge(left.code)),
      ),
      habitPaper(page),
    ];
  }
  const names = now.challenge?.finished.slice(-3) ?? [];
  const done =
    now.players > 0 && h("p.notice", { role: "status" }, finishedText(names, now.players));
  if (now.organising) {
    return [
      banner(titleOf(now), t("challenge.send")),
      h("div.paper", null, page.invitation.link(), qrButton(page)),
      h("div.paper", null, done, play, terms),
    ];
  }
  const { organiser: name } = now;
  const title = name ? t("challenge.from", { name: shortened(name) }) : t("challenge");
  return [
    banner(title, deals, name ? cameo({ kind: "human", name }) : undefined),
    h("div.paper", null, done, nameField(page.play), play, terms),
  ];
}

/** @param {Page} page */
const qrButton = ({ invitation }) =>
  invitation.reach !== "machine" &&
  button("show-qr.small.plain", h("u", null, t("challenge.qr")), () => invitation.open());

/** @param {Page} page @param {Content} [more] */
export function habitPaper({ habit }, more) {
  const daily = me.now?.daily;
  if (!daily?.days.length) return null;
  return h("section.paper", { key: "habit" }, h("h2", null, t("habit")), more, habit(daily));
}

/** @param {Page} page @param {Wire.Tournament} now */
export function waitingForBots(page, now) {
  const line = h("p", { role: "status" }, t("challenge.bots_playing"));
  return [
    banner(titleOf(now), t("challenge.all_played")),
    h("div.paper", null, line, h("progress", { "aria-label": t("loading") })),
    !now.challenge?.day && h("div.paper", null, page.invitation.link()),
  ];
}

/** @param {Wire.Error | Wire.Left} why @param {string} code */
export function gone(why, code) {
  const missing = why.type === "error" && why.code === "unknown_table";
  const mine = [...(me.now?.daily?.days ?? []), ...myChallenges()].find(
    (each) => each.code === code,
  );
  const reason =
    why.type === "left" ? (known(`left.${why.reason}`) ?? t("left.other")) : refusal(why);
  const final = missing || why.reason === "attempt_lapsed";
  return [
    banner(t(code === "DAILY" ? "tile.daily" : "challenge"), ""),
    h(
      "div.paper",
      null,
      noticeLine(missing ? t(mine ? "challenge.expired" : "challenge.unknown") : reason),
      typeof mine?.percent === "number" &&
        h("p", null, t("challenge.you_had", { percent: percentText(mine.percent) })),
      final
        ? [
            button("daily.primary", t("tile.daily"), () => go(challengeAddress("daily"))),
            button("challenge", t("tile.challenge"), () => go(challengeAddress("new"))),
          ]
        : button("retry.primary", t("retry"), () => location.reload()),
    ),
  ];
}
