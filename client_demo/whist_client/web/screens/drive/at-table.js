// How a drive dresses the table: its own tools, and what lies on the cloth after a deal.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel, openPanel } from "../../lib/stage.js";
import { figure, listOf, t } from "../../lib/words.js";
import { playedOut } from "../../model/games.js";
import { nameAt, sidesFor } from "../../model/seats.js";
import { button, icon } from "../../parts/controls.js";
import { deed } from "../../parts/papers.js";
import { chat, chatPanel } from "./chat.js";
import { deskPanel } from "./desk.js";
import { goHome } from "./leaving.js";
import { standings } from "./pieces.js";
import { scoresPanel } from "./scores.js";
import { roundText, waitText } from "./wording.js";

/** @param {Drive} drive @param {() => void} toResult @returns {TableOptions} */
export function dressing(drive, toResult) {
  return {
    tags: () => tags(drive),
    tools: (sitting) => tools(drive, sitting),
    interval: (sitting) => interval(drive, sitting, toResult),
    beside: () => beside(drive),
  };
}

/** @param {Drive} drive */
function tags({ now, myPlace }) {
  return [roundText(now), myPlace && t("drive.table", { n: myPlace.table.number })];
}

/** @param {Drive} drive @param {Sitting} sitting */
function tools(drive, sitting) {
  /** @param {string} action @param {import("../../parts/controls.js").Icon} picture @param {string} label @param {() => Panel} panel @param {Content} [badge] */
  const tool = (action, picture, label, panel, badge) =>
    button(`${action}.tool`, [icon(picture), h("span", null, label), badge], () =>
      openPanel(panel()),
    );
  const unread = !document.querySelector(".beside") && drive.unread;
  return [
    tool("menu", "menu", t("tool.menu"), () => menu(drive, sitting)),
    tool(
      "chat",
      "chat",
      t("tool.chat"),
      () => chatPanel(drive),
      Boolean(unread) && h("span.count", null, unread),
    ),
    drive.now.organising
      ? tool("desk", "sheet", t("drive.desk"), () => deskPanel(drive))
      : tool("scores", "sheet", t("drive.scores"), () => scoresPanel(drive)),
  ];
}

/** @param {Drive} drive @param {Sitting} sitting @returns {Panel} */
function menu(drive, sitting) {
  const view = () =>
    h(
      "div.menu",
      null,
      deed("last-trick.item", "trick", t("tool.last-trick"), () =>
        loadPanel(import("../../panels/last-trick.js"), sitting),
      ),
      deed("scores.item", "sheet", t("drive.scores"), () => openPanel(scoresPanel(drive))),
      deed("rules.item", "rules", t("rules"), () =>
        loadPanel(import("../../panels/rules.js"), sitting.table.settings),
      ),
      deed("devices.item", "people", t("devices"), () =>
        loadPanel(import("../../panels/devices.js")),
      ),
      deed("settings.item", "settings", t("settings"), () =>
        loadPanel(import("../../panels/settings.js")),
      ),
      deed("home.item", "home", t("drive.home"), () => go(ROOT)),
      drive.now.phase === "playing" &&
        deed("go-home.item", "leave", t("drive.go_home"), () => goHome(drive)),
    );
  return { title: () => t("tool.menu"), view };
}

/** @param {Drive} drive @param {Sitting} sitting @param {() => void} toResult */
function interval(drive, sitting, toResult) {
  const { table, seat } = sitting;
  const { now, mine } = drive;
  const last = table.sheet.at(-1);
  if (!last) return null;
  const over = playedOut(table);
  const n = (over ? table.points : last.tricks)[sidesFor(seat)[0]];
  // A place means little while some tables have a deal in hand.
  const place = !drive.news.playing.length && mine?.place;
  const standing = [
    mine && over && t("drive.so_far", { tricks: figure(mine.tricks) }),
    place && t("drive.my_place", { place, n: now.players }),
  ]
    .filter(Boolean)
    .join(" ");
  const next =
    now.phase === "finished"
      ? t("drive.phase.finished")
      : over
        ? waitText(drive)
        : t("drive.deals_left", { n: now.conditions.deals - table.sheet.length });
  const actions =
    now.phase === "finished"
      ? button("result.primary", t("drive.result"), toResult, { "data-focus": true })
      : goingOn(drive, sitting, over);
  return h(
    "section.interval",
    { "aria-labelledby": "interval-title" },
    h("header", null, h("h2", { id: "interval-title", tabindex: -1 }, t("drive.took", { n }))),
    h(
      "div.interval-body",
      { tabindex: 0, role: "group", "aria-labelledby": "interval-title" },
      h("p.result", { "data-show": "waiting" }, next),
      standing && h("p", null, standing),
    ),
    h("div.actions", null, actions),
  );
}

/** @param {Drive} drive @param {Sitting} sitting @param {boolean} over whether the round's deals are */
function goingOn({ now }, sitting, over) {
  const { table, seat, may } = sitting;
  const me = seat && table.seats[seat];
  const focus = { "data-focus": true };
  if (me?.kind === "human" && me.status === "stand_in") {
    return button("im-back.primary", t("im_back"), () => sitting.send({ type: "back" }), focus);
  }
  if (over && now.round >= now.conditions.rounds) return null;
  if (seat && !table.ready.includes(seat)) {
    const label = t(over ? "drive.ready" : "next_deal");
    return button("ready.primary", label, () => sitting.send({ type: "ready" }), focus);
  }
  const names = may.awaited
    .filter((each) => each !== seat)
    .map((each) => nameAt(table.seats, each));
  const text =
    over || !names.length ? t("drive.ready.done") : t("waiting_for", { names: listOf(names) });
  return h("p.waiting", { tabindex: -1, ...focus }, text);
}

/** @param {Drive} drive */
function beside(drive) {
  const scrolling = { tabindex: 0, role: "group", "aria-label": t("drive.scores") };
  return h(
    "aside.beside",
    null,
    h("h2", null, t("drive.scores")),
    h("div.scrolling", scrolling, standings(drive, drive.people)),
    h("h2", null, t("tool.chat")),
    chat(drive),
  );
}
