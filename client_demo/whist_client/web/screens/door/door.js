// An invite link's page: who sits where, and a seat for me if there is one.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { known, levelName, listOf, refusal, t } from "../../lib/words.js";
import { dropWish, enter, isKnocking, openTable } from "../../model/entering.js";
import { partnerLine, rulesLine } from "../../model/games.js";
import { myName } from "../../model/me.js";
import { isolated, nameAt } from "../../model/seats.js";
import { tournamentAddress } from "../../model/tournament.js";
import { socket } from "../../net/socket.js";
import { everywhere } from "../../panels/everywhere.js";
import { cameo } from "../../parts/cameo.js";
import { codeEntry } from "../../parts/code-entry.js";
import { button, icon, noticeLine } from "../../parts/controls.js";
import { banner, inFours, nameField } from "../../parts/lounge.js";
import { chairButton, seatMap } from "../../parts/seat-map.js";
import { explained } from "../../parts/terms.js";

const REFRESH_MS = 2000; // so that a seat which the host frees shows up by itself

const RETURN_MS = 10_000;

/** When the door last sent me straight to my seat. If I am back so soon, that has failed. */
let returnedAt = -Infinity;

/** @param {Visit} visit @returns {Scene} */
export function screen({ code, notice }) {
  /** @type {Wire.Lobby | Wire.Error | undefined} */
  let answer;
  let timer = 0;
  /** Those whom I have said that I am not. @type {Set<string>} */
  const others = new Set();
  const life = new AbortController();
  void peek();

  async function peek() {
    answer = await socket.insist({ type: "peek", table: code }, life.signal);
    if (answer.type === "error" && answer.code === "unknown_table") {
      // A code that was typed does not say what it is the code of.
      const found = await socket.insist({ type: "follow", tournament: code }, life.signal);
      if (found.type === "tournament") {
        return go(tournamentAddress(found.drive ? "drive" : "challenge", code), { replace: true });
      }
    }
    if (answer.type === "lobby" && answer.yours && performance.now() > returnedAt + RETURN_MS) {
      returnedAt = performance.now();
      enter({ type: "join", table: code, name: myName() });
    }
    redraw();
    const failure = answer.type === "error" ? answer.code : "";
    if (failure !== "unknown_table") timer = setTimeout(peek, (failure ? 5 : 1) * REFRESH_MS);
  }

  function view() {
    const home = button("home.plain", [icon("home"), t("home")], () => go(ROOT));
    const settings = answer?.type === "lobby" ? answer.settings : undefined;
    const links = h("div.links", null, home, everywhere("plain", settings));
    const [top, paper] = !answer
      ? [banner(t("title"), t("link.connecting"))]
      : answer.type === "lobby"
        ? (comingBack(answer, notice, others) ?? offer(answer, notice))
        : shut(answer, code);
    return h("main.lounge", null, top, h("div.hall", null, paper, links));
  }

  function close() {
    clearTimeout(timer);
    life.abort();
  }
  return { title: () => t("title"), view, close };
}

/** @param {Wire.Error} error @param {string} code */
function shut(error, code) {
  const dead = error.code === "unknown_table";
  return [
    banner(t(dead ? "door.dead" : "title"), ""),
    h(
      "div.paper",
      null,
      noticeLine(refusal(error)),
      dead && codeEntry(code),
      button("play-now.primary", t("door.new_game"), openTable),
    ),
  ];
}

/**
 * Comes before any other seat is offered, in which I might know two hands.
 * @param {Wire.Lobby} lobby
 * @param {string} notice
 * @param {Set<string>} others
 */
function comingBack({ table, seats, yours, absent = [] }, notice, others) {
  if (yours) {
    const back = () => enter({ type: "join", table, name: myName() });
    const paper = [noticeLine(notice), button("join.primary.big", t("door.return"), back)];
    return [banner(t("title"), t("door.yours"), cameo(seats[yours])), h("div.paper", null, paper)];
  }
  const missing = absent.filter(({ seat, name }) => !others.has(seat + name));
  const attended = Object.values(seats).some(
    (each) => "status" in each && each.status === "present",
  );
  if (!missing.length || !attended) return null;
  /** @param {Wire.Absentee} absentee */
  function yes({ seat, name }) {
    const knock = () => (enter({ type: "knock", table, seat }), redraw());
    const label = t("door.knock", { name: isolated(name) });
    return button("knock.primary.big", label, knock, { key: seat });
  }
  function no() {
    for (const { seat, name } of missing) others.add(seat + name);
    redraw();
  }
  const waiting = [
    h("p.notice", { role: "status" }, t("door.knocking")),
    button("cancel", t("cancel"), () => (dropWish(), redraw()), { "data-focus": true }),
  ];
  const asking = [noticeLine(notice), missing.map(yes), button("not-me", t("door.not_me"), no)];
  const title = t("door.are_you", { name: missing.map(({ name }) => isolated(name)).join(" / ") });
  const picture = cameo({ kind: "human", name: missing[0].name });
  const paper = h("div.paper", null, isKnocking() ? waiting : asking);
  return [banner(title, t("door.are_you.help"), picture), paper];
}

/** @param {Wire.Lobby} lobby @param {string} notice */
function offer(lobby, notice) {
  const { table, seats, host, open, offered, settings, deserted } = lobby;
  const join = (/** @type {Seat | null} */ seat) =>
    enter({ type: "join", table, name: myName(), seat });
  const held = (lobby.absent ?? []).map(({ seat }) => seat).filter((seat) => !open.includes(seat));
  /** @param {Seat} seat */
  const chair = (seat) =>
    open.includes(seat)
      ? chairButton(seat === offered ? "take-seat.offered" : "take-seat", t("sit_here"), seat, () =>
          join(seat),
        )
      : held.includes(seat) && h("span.tag.warning", null, t("door.held_tag"));
  const heldFor = held.map((seat) => nameAt(seats, seat));
  const hosted = seats[host].kind === "human";
  const title = hosted ? t("door.title", { name: nameAt(seats, host) }) : t("title");
  const state = settings.locked ? "locked" : deserted ? "deserted" : open.length ? "open" : "full";
  const rules = [
    rulesLine(settings),
    t("door.level", { level: levelName(settings.level) }),
    partnerLine(settings),
  ].join(" ");
  const watchable = settings.watchers !== false;
  const watch = () => enter({ type: "watch", table });
  // With no seat named, two friends who tap at once both get one.
  const take = offered && t("door.join", { seat: t(`seat.${offered}`) });
  return [
    banner(
      title,
      (!watchable && known(`door.${state}.shut`)) || t(`door.${state}`),
      hosted && cameo(seats[host]),
    ),
    h(
      "div.paper",
      null,
      noticeLine(notice),
      held.length > 0 && h("p.notice", null, t("door.held", { names: listOf(heldFor) })),
      open.length > 0 && nameField(() => take && join(null)),
      take && button("join.primary.big", take, () => join(null)),
      seatMap(lobby, null, chair),
      h("p.quiet.centred", { "data-show": "rules" }, explained(rules)),
      watchable && button(take ? "watch" : "watch.primary", t("door.watch"), watch),
      h("p.quiet.centred", null, t("table_code", { code: inFours(table) })),
    ),
  ];
}
