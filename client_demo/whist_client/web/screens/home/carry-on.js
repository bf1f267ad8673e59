// Every table that holds my seat, and a word when the server doesn't know me.
import { h } from "../../lib/dom.js";
import { go, tableAddress } from "../../lib/navigate.js";
import { toast } from "../../lib/notices.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { language, levelName, listOf, refusal, t } from "../../lib/words.js";
import { gameOf, gameTitle } from "../../model/games.js";
import { forgetSeat, keptSeat, keptSeats } from "../../model/kept-seats.js";
import { askAsMe, me } from "../../model/me.js";
import { standingText } from "../../model/score-words.js";
import { nameAt, people, sidesFor } from "../../model/seats.js";
import { socket } from "../../net/socket.js";
import { cameo } from "../../parts/cameo.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, icon } from "../../parts/controls.js";

/** @typedef {Pick<Wire.MyTable, "table" | "seat" | "seats" | "phase" | "points" | "settings"> & Partial<Wire.MyTable>} Held */

const SHOWN_AT_FIRST = 3;
const MOST_PEEKS = 10; // each table that has gone counts as a wrong guess
const PARTNER = /** @type {const} */ ({ N: "S", S: "N", E: "W", W: "E" });
const UNITS = /** @type {const} */ ([
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
]);

/** Starts asking about my tables, and returns their view. @param {AbortSignal} signal */
export function carryOn(signal) {
  /** Seats that only this browser knows of. @type {Held[]} */
  const unbound = [];
  let all = false;
  void look(unbound, signal);
  return () => {
    const mine = me.now?.tables ?? [];
    const isApart = (/** @type {Held} */ { table }) =>
      keptSeat(table) && !mine.some((other) => other.table === table);
    const tables = [...mine, ...unbound.filter(isApart)];
    const shown = all ? tables : tables.slice(0, SHOWN_AT_FIRST);
    const showAll = () => ((all = true), redraw());
    const list = [
      h("h2", null, t("carry_on")),
      h("ul.tables", null, shown.map(line)),
      shown.length < tables.length &&
        button("all-tables.plain", t("carry_on.all", { n: tables.length }), showAll),
    ];
    return [warning(), tables.length > 0 && h("section.paper.carry-on", null, list)];
  };
}

function warning() {
  if (!navigator.cookieEnabled) return h("div.paper", null, t("me.forgetful"));
  const open = () => loadPanel(import("../../panels/devices.js"));
  return me.refused && h("div.paper", null, t("me.unknown"), button("mend", t("me.mend"), open));
}

/** A table that is missing is only left out: the server may be on the wrong store. @param {Held[]} found @param {AbortSignal} signal */
async function look(found, signal) {
  await askAsMe({ type: "me" }, signal);
  const apart = keptSeats().filter(({ mine }) => !mine || !me.now);
  for (const { code, seat } of apart.slice(0, MOST_PEEKS)) {
    const lobby = await socket.insist({ type: "peek", table: code }, signal);
    if (lobby.type === "lobby" && lobby.seats[seat].kind === "human")
      found.push({ ...lobby, seat });
    redraw();
  }
}

/** @param {Held} held */
function line(held) {
  const address = tableAddress(held.table);
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(address);
  }
  const who = company(held);
  const game = gameOf(held.settings) !== "short" && gameTitle(held.settings);
  const how = [game, score(held), held.age !== undefined && ago(held.age)].filter(Boolean);
  const words = h("span", null, h("b", null, who), h("small", null, how.join(" · ")));
  const partner = h("i", null, cameo(held.seats[PARTNER[held.seat]]));
  const label = { "aria-label": `${t("give_up")}: ${who}`, title: t("give_up") };
  return h(
    "li",
    { key: held.table },
    h("a", { href: address, "data-action": "carry-on", onclick }, partner, words),
    button("give-up.round.plain", icon("close"), () => giveUp(held, who), label),
  );
}

/** @param {Held} held */
function company({ seats, seat, settings }) {
  const others = people(seats).filter((other) => other !== seat);
  return others.length
    ? t("carry_on.people", { names: listOf(others.map((other) => nameAt(seats, other))) })
    : t("carry_on.bots", { level: levelName(settings.level) });
}

/** @param {Held} held */
function score({ phase, points, games, seat, rubber_over }) {
  if (phase === "waiting") return t("carry_on.waiting");
  const won = sidesFor(seat).map((side) => games?.[side].length ?? 0);
  const inGames = won.some(Boolean) && t("carry_on.games", { games: won.join("–") });
  const parts = [rubber_over ? t("carry_on.over") : standingText(points, seat), inGames];
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} seconds */
function ago(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ["second", Infinity];
  const words = new Intl.RelativeTimeFormat(language(), { numeric: "auto" });
  return words.format(-Math.floor(seconds / size), unit);
}

/** @param {Held} held @param {string} who */
async function giveUp({ table, age }, who) {
  const warning = `${who}. ${t("give_up.warning")}`;
  if (!(await confirmFirst(t("give_up.question"), warning, t("give_up")))) return;
  const token = keptSeat(table)?.token;
  if (age === undefined && token) {
    // Only its token can give up a seat that no player holds.
    const sent = socket.send({ type: "resume", table, token, protocol: 2 });
    if (!sent || !socket.send({ type: "leave" })) return toast(t("error.offline"));
  } else {
    const answer = await askAsMe({ type: "give_up", table });
    if (answer.type === "error") return toast(refusal(answer));
  }
  forgetSeat(table);
  redraw();
}
