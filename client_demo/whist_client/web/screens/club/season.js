// A season's table, for the screen, for paper and as a file.
import { CSV } from "../../lib/csv.js";
import { h } from "../../lib/dom.js";
import { fileName, saveFile } from "../../lib/files.js";
import { redraw } from "../../lib/stage.js";
import { figure, t } from "../../lib/words.js";
import { dayText } from "../../model/club-plans.js";
import { seasonCsv } from "../../model/season-csv.js";
import { socket } from "../../net/socket.js";
import { dropDown } from "../../parts/controls.js";
import { deed, headings, named } from "../../parts/papers.js";
import { driveLine } from "./gathering.js";

const RETRY_MS = 3000;

/** Keeps the chosen season fresh, and returns its view. @param {Club} club @param {AbortSignal} signal */
export function seasonView(club, signal) {
  /** Nought is the one in play. */
  let chosen = 0;
  let askedFor = "";
  /** @type {Wire.Season | undefined} */
  let season;

  async function refresh() {
    const { season: rows, season_number: current, evenings, best, members, tables } = club.seen;
    const names = members.map(({ name }) => name);
    const now = JSON.stringify([chosen, rows, current, evenings, best, names, tables.length]);
    if (now === askedFor) return;
    askedFor = now;
    const answer = await socket.ask({ type: "season", number: chosen || current });
    if (askedFor !== now || signal.aborted) return;
    if (answer.type === "season") season = answer;
    else setTimeout(() => ((askedFor = ""), signal.aborted || redraw()), RETRY_MS);
    redraw();
  }

  return () => {
    void refresh();
    const current = club.seen.season_number;
    const options = Array.from({ length: current }, (_, back) => [
      back ? `${current - back}` : "0",
      back ? t("club.season", { n: current - back }) : t("club.season.this"),
    ]);
    const choose = (/** @type {string} */ number) => ((chosen = Number(number)), redraw());
    return h(
      "section.paper.club-season",
      null,
      h("h2", null, t("club.season", { n: season?.number ?? current })),
      current > 1 &&
        h("div.on-screen", null, dropDown("season", t("club.seasons"), options, chosen, choose)),
      season ? contents(club, season) : h("p.quiet", null, t("loading")),
    );
  };
}

/** @param {Club} club @param {Wire.Season} season */
function contents(club, season) {
  const { rows, tallies, evenings, best, ended_at: end, number } = season;
  if (!rows.length && !tallies.length && !evenings.length)
    return h("p.quiet", null, t(end ? "club.season.unplayed" : "club.season.empty"));
  const facts = [
    evenings.length > 0 && t("club.n_evenings", { n: evenings.length }),
    evenings.length > 0 && best && t("club.best", { n: best }),
    end && t("club.season.ended", { day: dayText(end) }),
  ];
  function save() {
    const name = fileName(`${club.seen.title} ${t("club.season", { n: number })}`, t("club"));
    saveFile(`${name}.csv`, seasonCsv(season, navigator.language), CSV);
  }
  /** @param {string} member @param {Content} place @param {Content[]} figures */
  const line = (member, place, ...figures) =>
    h(
      "tr",
      { key: member, "data-mine": member === club.seen.you, "data-first": place === 1 },
      place && h("td", null, h("span", null, place)),
      h("th", { scope: "row" }, named(season.names[member] ?? "")),
      figures.map((each) => h("td", null, each)),
    );
  const ranked = rows.map((row) => line(row.member, row.place, row.evenings, figure(row.total)));
  const rubbers = tallies.map(({ member, played, won }) => line(member, null, played, won));
  return [
    h("p.quiet", null, facts.filter(Boolean).join(" · ")),
    rows.length > 0 &&
      h(
        "table.drive-standings",
        { "data-show": "season" },
        headings([t("drive.place"), t("drive.name"), t("club.evenings"), t("drive.tricks")]),
        h("tbody", null, ranked),
      ),
    tallies.length > 0 &&
      h(
        "table.club-tallies",
        { "data-show": "tallies" },
        h("caption", null, t("club.tallies")),
        headings([t("drive.name"), t("club.played"), t("club.won")]),
        h("tbody", null, rubbers),
      ),
    h(
      "div.actions",
      null,
      deed("print", "print", t("drive.print"), () => print()),
      deed("csv", "sheet", t("drive.csv"), save),
    ),
    evenings.length > 0 &&
      h(
        "details.on-screen",
        null,
        h("summary", { "data-action": "evenings" }, t("club.each_evening")),
        h("ul.club-list", null, evenings.map((evening) => driveLine(club, evening)).reverse()),
      ),
  ];
}
