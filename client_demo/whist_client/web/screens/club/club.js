// The screen at /club/CODE: who is here, the way to them, the next meeting, the season, the members.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { openPanel, waitingScene } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { followClub, stopFollowing } from "../../model/club.js";
import { askAsMe, me } from "../../model/me.js";
import { confirmFirst } from "../../parts/confirm.js";
import { deed, named } from "../../parts/papers.js";
import { door } from "./door.js";
import { drives, gathering } from "./gathering.js";
import { meeting } from "./meeting.js";
import { matters, members } from "./members.js";
import { seasonView } from "./season.js";
import { settingsPanel } from "./settings.js";

/** @param {Visit} visit @returns {Scene} */
export function screen({ code }) {
  const club = followClub(code);
  const life = new AbortController();
  const season = seasonView(club, life.signal);
  const roster = members(club);
  if (me.now) void askAsMe({ type: "me" }, life.signal); // for the drives that I organise

  function view() {
    if (!club.now && !club.door) return waitingScene().view();
    if (!club.now?.you) return door(club);
    return h(
      "main.desk.drive-result.club",
      { mounted: () => scrollTo(0, 0) },
      h("header", null, h("h1", { tabindex: -1 }, named(club.now.title)), gathering(club)),
      h("div.on-screen", null, matters(club)),
      h(
        "div.rooms",
        null,
        h("div", null, h("div.on-screen", null, meeting(club), drives(club)), season()),
        h("div.on-screen", null, roster()),
      ),
      h(
        "div.links",
        null,
        club.organising &&
          deed("club-settings.plain", "settings", t("club.settings"), () =>
            openPanel(settingsPanel(club)),
          ),
        deed("leave-club.plain", "leave", t("club.leave"), () => leave(club)),
        deed("home.plain", "home", t("home"), () => go(ROOT)),
      ),
    );
  }
  function title() {
    const named = club.now ?? (club.door?.type === "club_door" ? club.door : null);
    return named?.title ? `${named.title} · ${t("title")}` : t("title");
  }
  return { title, view, close: () => life.abort() };
}

/** @param {Club} club */
async function leave(club) {
  const others = club.seen.members.filter(({ id, typed }) => !typed && id !== club.seen.you);
  const inherited = club.organising && !others.some(({ organiser }) => organiser);
  const warning = [
    t("club.leave.warning"),
    inherited && t(others.length ? "club.leave.heir" : "club.leave.last"),
  ];
  const text = warning.filter(Boolean).join(" ");
  if (!(await confirmFirst(t("club.leave.question"), text, t("club.leave")))) return;
  if (!(await club.give({ type: "leave_club" }))) return;
  stopFollowing();
  go(ROOT, { replace: true });
}
