// My dailies, drives and challenges, whose results outlive them.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { language, t } from "../../lib/words.js";
import { myChallenges } from "../../model/challenges.js";
import { me } from "../../model/me.js";
import { tournamentAddress } from "../../model/tournament.js";
import { challengeLine, listLine } from "../../parts/challenge-list.js";
import { habit } from "../../parts/habit.js";

/** Returns their view. */
export function tournaments() {
  const dailies = habit();
  /** @param {"habit" | "record.drives" | "challenges"} title @param {Content} content */
  const paper = (title, content) =>
    h("section.paper", { key: title, "data-show": title }, h("h2", null, t(title)), content);
  /** @param {"record.drives" | "challenges"} title @param {Content[]} lines */
  const list = (title, lines) =>
    lines.length > 0 && paper(title, h("ul.challenge-list", null, lines));
  return () => {
    const daily = me.now?.daily;
    const drives = (me.now?.tournaments ?? []).filter(({ format }) => format === "drive");
    return [
      daily && daily.days.length > 0 && paper("habit", dailies(daily)),
      list("record.drives", drives.map(driveLine)),
      list("challenges", myChallenges().map(challengeLine)),
    ];
  };
}

/** @param {Wire.MyTournament} line */
function driveLine(line) {
  const { code, title, at, phase, organising, place, players, tricks, expired } = line;
  const over = phase === "finished";
  const notes = [
    new Date((line.ended_at ?? at) * 1000).toLocaleDateString(language(), { dateStyle: "medium" }),
    organising && t("record.organised"),
    over && place && t("challenge.place", { place, n: players }),
    typeof tricks === "number" && over && t("tricks", { n: tricks }),
    !over && !expired && t("record.unfinished"),
  ];
  const open = () => go(tournamentAddress("drive", code));
  return listLine(code, title ?? t("drive"), notes, expired ? null : open);
}
