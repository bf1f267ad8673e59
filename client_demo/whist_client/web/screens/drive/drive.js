// The screen at /d/CODE. It shows each visitor their part of the evening.
import { h } from "../../lib/dom.js";
import { go, query, ROOT } from "../../lib/navigate.js";
import { redraw, stayAwake, waitingScene } from "../../lib/stage.js";
import { known, t } from "../../lib/words.js";
import { followClubOf } from "../../model/club.js";
import { Drive, driveRefusal } from "../../model/drive.js";
import { tournamentAddress } from "../../model/tournament.js";
import { codeEntry } from "../../parts/code-entry.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";
import { announce } from "./announce.js";
import { desk } from "./desk.js";
import { hallScreen } from "./hall-screen.js";
import { lobby } from "./lobby.js";
import { result } from "./result.js";
import { Seating } from "./seating.js";

/** @param {Visit} visit @returns {Scene} */
export function screen({ code, tableScene }) {
  const onTheWall = query("view") === "hall";
  const life = new AbortController();
  const drive = new Drive(code, {
    whole: onTheWall,
    looking: onTheWall,
    seated: (table) => seating.takeTo(table),
    changed(now, before) {
      if (!now.drive) return go(tournamentAddress("challenge", now.code), { replace: true });
      if (before) announce(drive, before, onTheWall);
      else void followClubOf(onTheWall ? "" : now.code);
      seating.changed();
    },
  });
  /** @type {Seating} */
  const seating = new Seating(drive, tableScene);
  const wall = onTheWall && hallScreen(drive, life.signal);
  const clock = setInterval(() => drive.following.now?.drive?.next_round_in && redraw(), 1000);
  stayAwake(life.signal);

  function view() {
    const { now, trouble } = drive.following;
    if (trouble) return turnedAway(trouble, code);
    if (!now?.drive) return waitingScene().view();
    if (wall) return wall();
    if (seating.isSeated) return seating.view();
    if (now.phase === "finished") return result(drive);
    return now.organising ? desk(drive) : lobby(drive);
  }
  return {
    title: () => seating.title() ?? `${drive.title} · ${t("title")}`,
    view,
    alert: () => seating.alert(),
    onkeydown: (event) => seating.scene?.onkeydown?.(event),
    close() {
      life.abort();
      clearInterval(clock);
      seating.takeTo(null);
      drive.close();
    },
  };
}

/** @param {Wire.Error | Wire.Left} why @param {string} code */
function turnedAway(why, code) {
  const mistyped = why.type === "error" && why.code === "unknown_table";
  const text =
    why.type === "error" ? driveRefusal(why) : (known(`left.${why.reason}`) ?? t("left.other"));
  const remedy = mistyped ? codeEntry(code) : button("retry", t("retry"), () => location.reload());
  return h(
    "main.lounge",
    { key: "turned-away" },
    banner(t("drive"), null),
    h(
      "div.hall",
      null,
      h("div.paper", null, noticeLine(text), remedy),
      button("home.plain", t("home"), () => go(ROOT)),
    ),
  );
}
