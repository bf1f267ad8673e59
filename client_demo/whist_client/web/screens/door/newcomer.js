// The door's first screen: a seat in one tap for a newcomer, and the way back for anybody else.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { known, levelName, listOf, t } from "../../lib/words.js";
import { enter, openTable } from "../../model/entering.js";
import { partnerLine, rulesLine } from "../../model/games.js";
import { setClaim } from "../../model/kept-seats.js";
import { myName } from "../../model/me.js";
import {
  GUEST,
  isolated,
  looksAlike,
  nameAt,
  people,
  sideOf,
  teamOf,
  waiterName,
} from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner, inFours, nameField } from "../../parts/lounge.js";
import { chairButton, seatMap } from "../../parts/seat-map.js";
import { explained } from "../../parts/terms.js";
import { claimButton, seatHolders } from "./returning.js";

/** Returns its view. */
export function welcome() {
  /** A wish to sit, held back because somebody at the table has my name. @type {{ seat: Seat | null } | null} */
  let doubted = null;

  /** @param {Wire.Lobby} lobby @param {string} notice @returns {Content[]} */
  return (lobby, notice) => {
    const isMyName = (/** @type {{ name: string }} */ { name }) =>
      name !== GUEST && looksAlike(name, myName());
    const namesakes = () => seatHolders(lobby).filter(isMyName);
    /** With no seat named, two friends who tap at once both get one. @param {Seat | null} seat */
    function join(seat) {
      const who = { table: lobby.table, name: myName() };
      // Whoever is just too late for the last seat then waits for one.
      enter(
        seat || (lobby.offered && people(lobby.seats).length === 4)
          ? { type: "join", ...who, seat }
          : { type: "cut_in", ...who },
      );
    }
    /** @param {Seat | null} seat */
    function sit(seat) {
      if (!namesakes().length) return join(seat);
      doubted = { seat };
      redraw();
    }
    const wish = doubted;
    if (wish && namesakes().length) return sameName(lobby, namesakes(), () => join(wish.seat));
    const paper = lobby.barred
      ? [
          noticeLine(known(`door.barred.${lobby.barred}`) ?? t("error.removed")),
          button("play-now.primary", t("door.new_game"), openTable),
        ]
      : [noticeLine(notice), question(lobby, sit)];
    return [heading(lobby), h("div.paper", null, paper), theTable(lobby, sit)];
  };
}

/** @param {Wire.Lobby} lobby */
function heading({ seats, host, open, settings, deserted, barred, cut_in: room }) {
  const hosted = seats[host].kind === "human";
  const named = hosted && seats[host].name !== GUEST;
  const title = named ? t("door.title", { name: nameAt(seats, host) }) : t("door.title.nameless");
  const seating = open.length ? "open" : room ? "cut_in" : "full";
  const state = settings.locked ? "locked" : deserted ? "deserted" : seating;
  const line = (settings.watchers === false && known(`door.${state}.shut`)) || t(`door.${state}`);
  return banner(
    title,
    !barred && line,
    hosted ? h("div", { "data-team": teamOf(sideOf(host), null) }, cameo(seats[host])) : undefined,
  );
}

/** @param {Wire.Lobby} lobby @param {(seat: Seat | null) => void} sit */
function question(lobby, sit) {
  const { table, open, offered, phase, preset, absent = [], waiting = [] } = lobby;
  const cutsIn = !offered && lobby.cut_in && !lobby.settings.locked;
  const holders = seatHolders(lobby);
  // Before the first deal a host is often away only to send the link.
  const awaited = holders.length > 0 && absent.length > 0 && (phase !== "waiting" || !offered);
  const take = offered ? t("door.join", { seat: t(`seat.${offered}`) }) : cutsIn && t("cut_in");
  const newcomer =
    (open.length > 0 || cutsIn) &&
    h(
      "section.answer",
      { key: "new" },
      h("h2", null, t("door.new")),
      preset && h("p.notice", { "data-show": "preset" }, t("door.preset")),
      nameField(() => take && sit(null)),
      take && button(awaited ? "join" : "join.primary.big", take, () => sit(null)),
      cutsIn && h("p.quiet", null, t("waiting.rule")),
      waiting.length > 0 &&
        h("p.quiet", null, t("door.waiters", { names: listOf(waiting.map(waiterName)) })),
    );
  const others = awaited ? holders.length > absent.length : true;
  const claim = () => (setClaim(table, true), redraw());
  const returning =
    holders.length > 0 &&
    h(
      "section.answer",
      { key: "back" },
      h("h2", null, t("door.back")),
      awaited && absent.map((holder) => claimButton(lobby, holder)),
      others && button("have-seat", t(awaited ? "door.back.other" : "door.back.mine"), claim),
    );
  const answers = awaited ? [returning, newcomer] : [newcomer, returning];
  return newcomer || returning ? answers : button("play-now", t("door.new_game"), openTable);
}

/** @param {Wire.Lobby} lobby @param {Wire.Absentee[]} namesakes @param {() => void} join */
function sameName(lobby, namesakes, join) {
  const name = isolated(namesakes[0].name);
  const answers = [
    namesakes.map((holder) => claimButton(lobby, holder)),
    button("not-me", t("door.not_me", { name }), join),
  ];
  return [
    banner(t("door.are_you", { name }), t("door.namesake", { name }), portrait(namesakes[0])),
    h("div.paper", { key: "namesake" }, answers),
  ];
}

/** @param {Wire.Absentee} holder */
const portrait = ({ name }) => cameo({ kind: "human", name });

/** @param {Wire.Lobby} lobby @param {(seat: Seat) => void} sit */
function theTable(lobby, sit) {
  const { table, seats, offered, settings, barred, absent = [] } = lobby;
  const open = barred ? [] : lobby.open;
  /** @param {Seat} seat */
  function chair(seat) {
    const action = seat === offered ? "take-seat.offered" : "take-seat";
    if (open.includes(seat)) return chairButton(action, t("sit_here"), seat, () => sit(seat));
    const held = seats[seat].kind === "human" && absent.some((each) => each.seat === seat);
    return held && h("span.tag.warning", null, t("door.held_tag"));
  }
  const level = t("door.level", { level: levelName(settings.level) });
  const rules = [rulesLine(settings), level, partnerLine(settings)].join(" ");
  return h(
    "div.paper",
    { key: "table" },
    seatMap(lobby, null, chair),
    h("p.quiet.centred", { "data-show": "rules" }, explained(rules)),
    settings.watchers !== false &&
      button("watch", t("door.watch"), () => enter({ type: "watch", table })),
    h("p.quiet.centred", null, t("table_code", { code: inFours(table) })),
  );
}
