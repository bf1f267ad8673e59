// The end of the evening: prizes, places and score cards, for the screen, for paper and as a file.
import { CSV } from "../../lib/csv.js";
import { h } from "../../lib/dom.js";
import { fileName, saveFile } from "../../lib/files.js";
import { go, ROOT } from "../../lib/navigate.js";
import { closePanel, loadPanel, openPanel } from "../../lib/stage.js";
import { figure, language, t } from "../../lib/words.js";
import { resultCsv } from "../../model/drive-csv.js";
import { me } from "../../model/me.js";
import { clubLink } from "../../panels/club-link.js";
import { cameo } from "../../parts/cameo.js";
import { deed, named, section } from "../../parts/papers.js";
import { actsButton, lastAct, matters, takenOut } from "./acts.js";
import { chat } from "./chat.js";
import { totalsPanel } from "./paper.js";
import { corrections, hallScreenLink, prizes, scoreCard } from "./pieces.js";
import { allCorrections, allStandings } from "./scores.js";
import { correctingPanel, typeResult } from "./tables.js";
import { sumText } from "./wording.js";

const [PODIUM, MOST_ON_PODIUM] = [3, 4];

/** @param {Drive} drive */
export function result(drive) {
  const { now } = drive;
  const at = drive.news.ended_at ?? me.now?.tournaments?.find(({ code }) => code === now.code)?.at;
  const people = drive.sheet?.cards.filter(({ standing }) => standing.place).length;
  const facts = [
    at && new Date(at * 1000).toLocaleDateString(language(), { dateStyle: "long" }),
    t("drive.n_rounds", { n: drive.played }),
    t("drive.n_players", { n: people ?? now.players }),
  ];
  return h(
    "main.desk.drive-result",
    { mounted: () => scrollTo(0, 0) },
    h(
      "header",
      null,
      h("h1", { tabindex: -1 }, named(drive.title)),
      h("p", null, facts.filter(Boolean).join(" · ")),
      drive.played > 0 && podium(drive),
    ),
    now.organising &&
      matters(drive, (round, number) => typeResult(drive, round, number, closePanel)),
    drive.played
      ? played(drive)
      : h("div.paper", null, h("p", null, t("drive.unplayed")), lastAct(drive)),
    h(
      "div.links",
      null,
      actsButton(drive, ".plain"),
      now.organising &&
        deed("run-drive.plain", "again", t("drive.another"), () =>
          loadPanel(import("../../panels/drive-setup.js")),
        ),
      clubLink(),
      deed("home.plain", "home", t("home"), () => go(ROOT)),
    ),
  );
}

/** The first three places, as far as there is room for all who share one. @param {Drive} drive */
function podium({ people, mine, now }) {
  const placed = people.filter(({ place }) => place && place <= PODIUM);
  const crowded = placed.length > MOST_ON_PODIUM ? placed[MOST_ON_PODIUM].place : null;
  const shown = placed.filter(({ place }) => !crowded || Number(place) < crowded);
  const steps = shown.map(({ id, name, place, tricks }) =>
    h(
      "li",
      { key: id, "data-place": place },
      cameo({ kind: "human", name }),
      h(
        "span.rosette",
        { "aria-label": t("drive.place.n", { n: place ?? 0 }), role: "img" },
        place,
      ),
      h("p", null, h("b", null, named(name)), " ", h("span", null, figure(tricks))),
    ),
  );
  const own = mine?.place && [
    t("drive.so_far", { tricks: figure(mine.tricks) }),
    " ",
    t("drive.my_place", { place: mine.place, n: Math.max(now.players, people.length) }),
  ];
  return [
    h("ul.podium", { "data-steps": steps.length }, steps),
    own && h("p.own-place", null, own),
  ];
}

/** What a reader must know before trusting the figures. @param {Drive} drive */
function cautions(drive) {
  const { paper, missing = [] } = drive.news;
  return [
    paper && (paper.missing || paper.typed !== paper.expected) ? sumText(drive) : "",
    ...missing.map(([round, n]) => t("drive.missing", { round, n })),
  ].map((text) => text && h("p.notice", { "data-show": "caution" }, text));
}

/** @param {Drive} drive */
function played(drive) {
  const { now, news, mine, sheet } = drive;
  const changed = allCorrections(drive);
  const cards = sheet?.cards.filter(({ standing }) => !standing.bot);
  const hasHall = drive.people.some(({ hall }) => hall);
  const tools = [
    deed("print", "print", t("drive.print"), async () => (await drive.wholeSheet()) && print()),
    deed("csv", "sheet", t("drive.csv"), () => saveCsv(drive)),
    now.organising && [
      hasHall &&
        deed("correct", "undo", t("drive.correct"), () =>
          openPanel(news.paper ? totalsPanel(drive) : correctingPanel(drive, closePanel)),
        ),
      hallScreenLink(drive),
    ],
  ];
  return [
    section(
      t("drive.prizes"),
      cautions(drive),
      h("div.prize-lists", null, prizes(drive)),
      h("div.actions", null, tools),
      lastAct(drive),
    ),
    h(
      "div.rooms",
      null,
      section(t("drive.places"), allStandings(drive)),
      h(
        "div",
        null,
        h(
          "div.on-screen",
          null,
          mine && !news.paper && section(t("drive.my_card"), scoreCard(mine, news.card)),
          now.organising && takenOut(drive),
          (now.you || now.organising) &&
            drive.people.some(({ hall }) => !hall) &&
            section(t("tool.chat"), chat(drive)),
        ),
        changed.length > 0 && section(t("drive.corrections"), corrections(changed)),
      ),
    ),
    !news.paper &&
      h(
        "section.paper.all-cards",
        null,
        h("h2", null, t("drive.cards")),
        cards
          ? h(
              "div",
              null,
              cards.map(({ standing, lines }) =>
                h("div", { key: standing.id }, scoreCard(standing, lines)),
              ),
            )
          : h("p.quiet", null, t("loading")),
      ),
  ];
}

/** @param {Drive} drive */
async function saveCsv(drive) {
  const sheet = await drive.wholeSheet();
  const name = fileName(drive.title, t("drive"));
  if (sheet) saveFile(`${name}.csv`, resultCsv(sheet, navigator.language), CSV);
}
