// Every table that holds my seat.
import { h } from "../../lib/dom.js";
import { go, tableAddress } from "../../lib/navigate.js";
import { toast } from "../../lib/notices.js";
import { redraw } from "../../lib/stage.js";
import { language, levelName, listOf, refusal, t } from "../../lib/words.js";
import { keepFresh } from "../../model/challenges.js";
import { gameOf, gameTitle } from "../../model/games.js";
import { forgetSeat } from "../../model/kept-seats.js";
import { askAsMe, me } from "../../model/me.js";
import { standingText } from "../../model/score-words.js";
import { isAbsent, nameAt, people, sidesFor } from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, icon } from "../../parts/controls.js";

const SHOWN_AT_FIRST = 3;
const PARTNER = /** @type {const} */ ({ N: "S", S: "N", E: "W", W: "E" });
const UNITS = /** @type {const} */ ([
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
]);

/** Keeps my tables fresh, and returns their view. @param {AbortSignal} signal */
export function news(signal) {
  let all = false;
  keepFresh(signal);
  return () => {
    const tables = me.now?.tables ?? [];
    const waiting = me.now?.waiting ?? [];
    const shown = all ? tables : tables.slice(0, SHOWN_AT_FIRST);
    const showAll = () => ((all = true), redraw());
    const list = [
      h("h2", null, t("carry_on")),
      h("ul.tables", null, waiting.map(waitingLine), shown.map(line)),
      shown.length < tables.length &&
        button("all-tables.plain", t("carry_on.all", { n: tables.length }), showAll),
    ];
    return tables.length + waiting.length > 0 && h("section.paper.carry-on", null, list);
  };
}

/** @param {Wire.MyTable} held */
function line(held) {
  const game = gameOf(held.settings) !== "short" && gameTitle(held.settings);
  const how = [game, score(held), ago(held.idle ?? held.age)].filter(Boolean);
  return row(held, how.join(" · "), held.seats[PARTNER[held.seat]]);
}

/** @param {Wire.OpenTable} table */
const waitingLine = (table) => row({ ...table, seat: null }, t("carry_on.cut_in"), table.seats.S);

/** @typedef {Wire.OpenTable & { seat: Seat | null }} Held */

/** @param {Held} held @param {string} state @param {Player} pictured */
function row(held, state, pictured) {
  const address = tableAddress(held.table);
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(address);
  }
  const who = company(held);
  const words = h("span", null, h("b", null, who), h("small", null, state), thereNow(held));
  const partner = h("i", { "data-team": "ours" }, cameo(pictured));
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
function thereNow({ seats, seat }) {
  const there = people(seats).filter((other) => other !== seat && !isAbsent(seats[other]));
  const names = listOf(there.map((other) => nameAt(seats, other)));
  return there.length > 0 && h("small.there", null, t("carry_on.there", { names }));
}

/** @param {Wire.MyTable} held */
function score({ phase, points, games, seat, rubber_over }) {
  if (phase === "waiting") return t("carry_on.waiting");
  const won = sidesFor(seat).map((side) => games[side].length);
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
async function giveUp({ table, seat }, who) {
  const warning = `${who}. ${t(seat ? "give_up.warning" : "waiting.leave")}`;
  if (!(await confirmFirst(t("give_up.question"), warning, t("give_up")))) return;
  const answer = await askAsMe({ type: "give_up", table });
  if (answer.type === "error") return toast(refusal(answer));
  forgetSeat(table);
  redraw();
}
