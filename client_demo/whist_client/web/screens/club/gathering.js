// Who is at the club now, and the one button that leads to them.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { prefs } from "../../lib/prefs.js";
import { loadPanel } from "../../lib/stage.js";
import { listOf, t } from "../../lib/words.js";
import { bestTable, dayText, tonightsDrive } from "../../model/club-plans.js";
import { enter, myPace } from "../../model/entering.js";
import { myRules } from "../../model/games.js";
import { me } from "../../model/me.js";
import { isolated } from "../../model/seats.js";
import { tournamentAddress } from "../../model/tournament.js";
import { cameo } from "../../parts/cameo.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { deed, named, section } from "../../parts/papers.js";

const PORTRAITS_SHOWN = 8;

/** @param {Club} club */
export function gathering(club) {
  const { seen } = club;
  const here = seen.members.filter(({ here, id }) => here || id === seen.you);
  const faces = here
    .slice(0, PORTRAITS_SHOWN)
    .map((member) =>
      h(
        "li",
        { key: member.id, "data-team": member.id === seen.you ? "ours" : "theirs" },
        cameo({ kind: "human", ...member }),
        h("b.abridged", { title: member.name }, named(member.name)),
      ),
    );
  const more = here.length - faces.length;
  const drive = tonightsDrive(seen, Date.now() / 1000);
  const table = bestTable(seen);
  const sitting = table?.names ?? seen.tables.flatMap(({ names }) => names);
  const atTable =
    sitting.length > 0 && t("club.at_table", { names: listOf(sitting.map(isolated)) });
  const way = !table ? (atTable ? "another" : "open") : table.room === "seat" ? "sit" : "cut_in";
  const sit = () =>
    enter({ type: "go_to_club_table", level: prefs.level, pace: myPace(), rules: myRules().rules });
  const toDrive = () => drive && go(tournamentAddress("drive", drive.tournament));
  const news = drive
    ? t("club.tonight", { title: isolated(drive.title ?? t("drive")) })
    : atTable || t(here.length > 1 ? "club.no_table" : "club.alone");
  return h(
    "div.on-screen.gathering",
    null,
    h(
      "ul.club-here",
      { "aria-label": t("club.here_now"), "data-show": "here" },
      faces,
      more > 0 && h("li.more", null, `+${more}`),
    ),
    h("p", { role: "status", "data-show": "whereabouts" }, news),
    button("go.gilt.big", t(drive ? "club.go.drive" : `club.go.${way}`), drive ? toDrive : sit, {
      "data-focus": true,
    }),
    drive && button("club-table.plain", h("u", null, atTable || t("club.go.open")), sit),
  );
}

/** Those that have not finished, and an organiser's way to start one. @param {Club} club */
export function drives(club) {
  const lines = club.seen.drives.map((drive) => driveLine(club, drive));
  const start = () => loadPanel(import("../../panels/drive-setup.js"));
  return (
    (club.organising || lines.length > 0) &&
    section(
      t("club.drives"),
      lines.length ? h("ul.club-list", null, lines) : h("p.quiet", null, t("club.drives.help")),
      club.organising && deed("run-drive", "tea", t("club.start_drive"), start),
    )
  );
}

/** Any organiser can make it theirs, to run or to correct. @param {Club} club @param {Wire.ClubDrive} drive */
export function driveLine(club, { tournament, title, at }) {
  const open = () => go(tournamentAddress("drive", tournament));
  async function takeOver() {
    const [question, warning] = [t("club.take_over.question"), t("club.take_over.warning")];
    const sure = await confirmFirst(question, warning, t("club.take_over"));
    if (sure && (await club.give({ type: "take_over_drive", tournament }))) open();
  }
  const mine = me.now?.tournaments?.some((it) => it.organising && it.code === tournament);
  const label = [named(title ?? t("drive")), " ", h("small", null, dayText(at))];
  return h(
    "li",
    { key: tournament },
    button("club-drive.item", h("span", null, label), open),
    club.organising && !mine && button("take-over.small", t("club.take_over"), takeOver),
  );
}
