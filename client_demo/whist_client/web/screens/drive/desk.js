// The organiser's desk: who has come, and then every table, the scores and the chat.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { closePanel, loadPanel, openPanel } from "../../lib/stage.js";
import { listOf, t } from "../../lib/words.js";
import { clubLink } from "../../panels/club-link.js";
import { conditionsPanel } from "../../panels/drive-setup.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { nameField } from "../../parts/lounge.js";
import { deed, named, section } from "../../parts/papers.js";
import { actsButton, lastAct, matters, takenOut } from "./acts.js";
import { chat } from "./chat.js";
import { join } from "./door.js";
import { hallEntry, listButtons } from "./hall-list.js";
import { blankCards, paperDesk, printCardsButton } from "./paper.js";
import { corrections, hallScreenLink, invitation, trumpsSign } from "./pieces.js";
import { allCorrections, allStandings, playerPanel } from "./scores.js";
import { correctingPanel, tables, typeResult } from "./tables.js";
import { conditionsText, roundText, sumText, waitText } from "./wording.js";

/** @param {Drive} drive */
export function desk(drive) {
  const { now } = drive;
  return h(
    "main.desk",
    { key: now.phase, mounted: () => scrollTo(0, 0) },
    h(
      "header",
      null,
      h("h1", { tabindex: -1 }, named(drive.title)),
      h("p", null, conditionsText(now.conditions)),
    ),
    now.phase === "gathering"
      ? gathering(drive)
      : now.conditions.paper_cards
        ? onPaper(drive)
        : directing(drive, closePanel),
    h("div.links", null, lessOften(drive, ".plain")),
    blankCards(drive),
  );
}

/** For an organiser who plays online too. @param {Drive} drive @returns {Panel} */
export function deskPanel(drive) {
  const back = () => openPanel(deskPanel(drive));
  const view = () =>
    drive.now.phase === "finished"
      ? h("p", null, t("drive.phase.finished"))
      : h("div.desk", null, directing(drive, back), h("div.actions", null, lessOften(drive, "")));
  return { title: () => t("drive.desk"), view, wide: true };
}

/** @param {Drive} drive @param {string} look */
function lessOften(drive, look) {
  async function end() {
    const { round } = drive.now;
    const unfinished = drive.news.playing.length > 0;
    const warning = drive.news.paper?.typed
      ? sumText(drive)
      : t(unfinished ? "drive.end.void" : round ? "drive.end.warning" : "drive.end.unplayed", {
          n: round,
        });
    if (await confirmFirst(t("drive.end.question"), warning, t("drive.end"))) {
      await drive.give({ type: "end_drive", accept: true });
    }
  }
  return [
    actsButton(drive, look),
    deed(`conditions${look}`, "settings", t("drive.conditions"), () =>
      openPanel(conditionsPanel(drive)),
    ),
    deed(`devices${look}`, "people", t("devices"), () =>
      loadPanel(import("../../panels/devices.js")),
    ),
    deed(`end-drive${look}`, "leave", t("drive.end"), end),
    clubLink(look),
    deed(`home${look}`, "home", t("home"), () => go(ROOT)),
  ];
}

/** @param {Drive} drive */
function gathering(drive) {
  const [hall, online] = [true, false].map((room) =>
    drive.people.filter((row) => Boolean(row.hall) === room),
  );
  const byHand = drive.now.conditions.paper_cards;
  const enough = online.length > 0 || hall.length >= 4;
  const begin = async () => {
    const question = t("drive.begin.question");
    const alone = hall.length > 0 && hall.length < 4;
    if (alone && !(await confirmFirst(question, t("drive.plan.too_few"), t("drive.begin")))) return;
    await drive.give({ type: "begin" });
  };
  return [
    matters(drive, () => {}),
    h(
      "div.rooms",
      null,
      section(
        t("drive.in_hall", { n: hall.length }),
        h("p.quiet", null, t("drive.in_hall.help")),
        hallEntry(drive),
        listButtons(drive),
        roll(drive, hall, "hall"),
        lastAct(drive),
      ),
      byHand
        ? paperHelp(drive)
        : section(
            t("drive.at_home", { n: online.length }),
            h("p.quiet", null, t("drive.at_home.help")),
            invitation(drive),
            roll(drive, online, "online"),
            playToo(drive),
          ),
    ),
    takenOut(drive),
    online.length > 0 && section(t("tool.chat"), chat(drive)),
    h(
      "section.paper.starting",
      null,
      h(
        "p",
        { "data-show": "plan" },
        enough ? plan(hall.length, online.length) : t("error.too_few"),
      ),
      h(
        "div.actions",
        null,
        hallScreenLink(drive),
        enough && button("begin.gilt.big", t("drive.begin"), begin),
      ),
    ),
  ];
}

/** @param {Drive} drive @param {Content[]} more */
function paperHelp(drive, ...more) {
  const tools = h("div.actions", null, printCardsButton(drive), more);
  return section(t("drive.paper"), h("p", null, t("drive.paper.help")), tools);
}

/** @param {Drive} drive */
function onPaper(drive) {
  return [
    matters(drive, () => {}),
    h(
      "div.rooms",
      null,
      paperDesk(drive),
      h(
        "div",
        null,
        paperHelp(drive, hallScreenLink(drive)),
        section(
          t("drive.in_hall", { n: drive.now.players }),
          hallEntry(drive),
          roll(
            drive,
            drive.people.sort((one, other) => one.name.localeCompare(other.name)),
            "hall",
          ),
          lastAct(drive),
        ),
        takenOut(drive),
      ),
    ),
  ];
}

/** @param {number} hall @param {number} online how many people there are in each */
function plan(hall, online) {
  const [spare, bots] = [hall % 4, (4 - (online % 4)) % 4];
  return [
    hall >= 4 && t("drive.plan.hall", { n: Math.floor(hall / 4) }),
    spare && (hall < 4 ? t("drive.plan.too_few") : t("drive.plan.spare", { n: spare })),
    online && t("drive.plan.online", { n: Math.ceil(online / 4) }),
    bots && t("drive.plan.bots", { n: bots }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Drive} drive @param {Wire.Standing[]} rows @param {string} room */
function roll(drive, rows, room) {
  const lines = rows.map(({ id, name }) =>
    h(
      "li",
      { key: id },
      button("player.small", named(name), () => openPanel(playerPanel(drive, id))),
    ),
  );
  return (
    rows.length > 0 && [
      h("ul.roll", { "data-show": room }, lines),
      h("p.quiet", null, t("drive.tap_to_change")),
    ]
  );
}

/** @param {Drive} drive */
function playToo(drive) {
  const enter = () => join(drive);
  const view = () => [
    h("p", null, t("drive.play_too.help")),
    nameField(enter, t("drive.your_name")),
    button("join.primary", t("drive.join"), enter),
  ];
  const open = () => openPanel({ title: () => t("drive.play_too"), view });
  return (
    !drive.isPlaying && drive.news.free_places > 0 && button("play-too", t("drive.play_too"), open)
  );
}

/** @param {Drive} drive @param {() => void} back from a panel, once its work is done */
function directing(drive, back) {
  const { now, news } = drive;
  const last = now.round >= now.conditions.rounds;
  const out = news.sitting_out.map((id) => drive.nameOf(id));
  const changed = allCorrections(drive);
  const pause = () => drive.give({ type: "pause", paused: !news.paused });
  const move = () => drive.give({ type: "next_round", after: now.round });
  const mayMove = !last && !news.playing.length && !news.too_few;
  const between = mayMove && [
    button("next-round.primary", t("drive.next_round", { n: now.round + 1 }), move),
    !news.paused && button("pause", t("drive.hold"), pause),
  ];
  const tools = [
    !mayMove &&
      (!last || news.paused) &&
      deed(
        news.paused ? "resume.primary" : "pause",
        "tea",
        t(news.paused ? "drive.resume" : "drive.pause"),
        pause,
      ),
    !last &&
      deed("latecomer", "invite", t("drive.latecomer"), () => openPanel(latecomerPanel(drive))),
    now.round > 1 &&
      drive.people.some(({ hall }) => hall) &&
      deed("correct", "undo", t("drive.correct"), () => openPanel(correctingPanel(drive, back))),
    hallScreenLink(drive),
  ];
  return [
    matters(drive, (round, number) => typeResult(drive, round, number, back)),
    h(
      "section.paper",
      { key: "round" },
      h(
        "div.this-round",
        null,
        h("h2", { "data-show": "round" }, roundText(now)),
        trumpsSign(news.trumps),
      ),
      tables(drive, now.round, now.tables, back),
      out.length > 0 && h("p", null, t("drive.sitting_out", { names: listOf(out) })),
      h(
        "div.round-state",
        { "data-over": !news.playing.length },
        h("p", { "data-show": "waiting" }, waitText(drive)),
        between && h("div.actions", null, between),
      ),
      lastAct(drive),
      h("div.actions", null, tools),
    ),
    h(
      "div.rooms",
      null,
      section(t("drive.scores"), h("p.quiet", null, t("drive.tap_to_change")), allStandings(drive)),
      h(
        "div",
        null,
        drive.people.some(({ hall }) => !hall) && section(t("tool.chat"), chat(drive)),
        changed.length > 0 && section(t("drive.corrections"), corrections(changed)),
        takenOut(drive),
      ),
    ),
  ];
}

/** @param {Drive} drive @returns {Panel} */
function latecomerPanel(drive) {
  function view() {
    const free = drive.news.free_places;
    return [
      h("p", null, t("drive.latecomer.help")),
      h("h3", null, t("drive.hall")),
      hallEntry(drive, true),
      h("h3", null, t("drive.online")),
      h("p", { "data-show": "free" }, free ? t("drive.free", { n: free }) : t("drive.free.none")),
      free
        ? [invitation(drive), playToo(drive)]
        : button("add-table", t("drive.add_table"), () => drive.give({ type: "add_table" })),
    ];
  }
  return { title: () => t("drive.latecomer"), view };
}
