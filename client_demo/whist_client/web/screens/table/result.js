// A deal's result: first what happened, then why.
import { h } from "../../lib/dom.js";
import { known, t } from "../../lib/words.js";
import {
  gameText,
  gameWorking,
  pointsText,
  progressText,
  rubberBonus,
  scoreLines,
  tookText,
} from "../../model/score-words.js";
import { nameAt, otherSide, SEATS, sideOf, sidesFor, teamOf, whose } from "../../model/seats.js";
import { saveLinkButton } from "../../panels/save-link.js";
import { cameo } from "../../parts/cameo.js";
import { cardBack, cardImage } from "../../parts/cards/face.js";
import { parLine } from "../../parts/par.js";
import { explained } from "../../parts/terms.js";
import { wreath } from "./flourish.js";

/** These terms are explained on the scoreboard, and underlining them all would be noise. */
const ON_THE_BOARD = ["trick", "point", "points", "game"];

/** @param {string} text @param {string} [look] */
const sentence = (text, look = "p") => text && h(look, null, explained(text, ON_THE_BOARD));

/** @param {Sitting} sitting */
export function result(sitting) {
  const { table, scoredAs: me } = sitting;
  const { rubber, settings } = table;
  const line = table.sheet[table.sheet.length - 1];
  if (settings.tournament) {
    const soFar = table.sheet.length > 1 || settings.length !== 1;
    const body = [
      saveLinkButton(),
      soFar && sentence(progressText(table, me), "p.result"),
      parLine(sitting),
    ];
    return { title: tookText(line, me).slice(0, -1), body };
  }
  const [tricks, honours] = scoreLines(table, me);
  const reasons = [
    h("div.reason", null, tricksTaken(line), sentence(tricks)),
    honours && h("div.reason", null, settings.honours && honoursHeld(table), sentence(honours)),
  ];
  const standing = line.game ? gameWorking(line, settings) : progressText(table, me);
  const body = [
    saveLinkButton(),
    rubber?.side
      ? [
          rubberSum(table, rubber.side, rubber.value),
          h(
            "details.last-deal",
            null,
            h("summary", { "data-action": "last-deal" }, t("result.last_deal")),
            sentence(gameText(line, me, settings)),
            reasons,
          ),
        ]
      : [sentence(standing, "p.result"), reasons],
    parLine(sitting),
    line.assisted && h("p.quiet", null, t("assisted")),
  ];
  const title = headlines(table, me).map((text) => h("span", null, text, " "));
  return { title, crest: rubber?.side && crest(table, rubber.side, rubber.value, me), body };
}

/** Whoever sat there when the last deal was played. @param {Wire.Snapshot} table @param {Seat} seat */
function playerThen({ sheet, seats, people }, seat) {
  const then = sheet[sheet.length - 1].players?.[seat];
  if (!then || (then.person && then.person === people?.[seat]?.id)) return seats[seat];
  return { kind: then.person ? "human" : "bot", name: then.name };
}

/** The winners, on either side of their laurel. @param {Wire.Snapshot} table @param {Side} side @param {number} value @param {Seat | null} me */
function crest(table, side, value, me) {
  const winners = SEATS.filter((seat) => sideOf(seat) === side);
  const [one, other] = winners.map((seat) => cameo(playerThen(table, seat)));
  return h("div.crest", { "data-team": teamOf(side, me) }, one, wreath(value), other);
}

/** The games' markers, laid out as a sum. @param {Wire.Snapshot} table @param {Side} side @param {number} value */
function rubberSum({ games }, side, value) {
  /** @param {string} sign @param {number} n @param {Content} caption @param {string} look */
  const term = (sign, n, caption, look) => [
    sign && h("i", null, ` ${sign} `),
    h(`span.${look}`, null, h("b", null, n), " ", h("small", null, caption)),
  ];
  const named = (/** @type {number} */ n) => explained(known(`game.${n}`) ?? "");
  const bonus = rubberBonus(games, side, value);
  const without = (/** @type {string} */ words, /** @type {number} */ n) =>
    words.replace(String(n), "").trim();
  return h(
    "p.result.sum",
    null,
    games[side].map((n, place) => term(place ? "+" : "", n, named(n), "marker")),
    term("+", bonus, explained(without(t("rubber.bonus", { n: bonus }), bonus)), "marker"),
    games[otherSide(side)].map((n) => term("−", n, named(n), "marker")),
    term("=", value, without(pointsText(value), value), "counter"),
  );
}

/** The better side's tricks, with those that score set apart. @param {Wire.SheetLine} line */
function tricksTaken({ tricks, trick_points }) {
  const side = tricks.NS > tricks.EW ? "NS" : "EW";
  const book = tricks[side] - trick_points[side];
  const backs = Array.from({ length: tricks[side] }, (_, n) =>
    cardBack({ "data-scores": n >= book, vars: { n: n + Number(book > 0 && n >= book) * 3 } }),
  );
  return h("div.taken", { vars: { places: tricks[side] + (book ? 2 : -1) } }, backs);
}

/** @param {Wire.Snapshot} table */
function honoursHeld(table) {
  const holders = (table.deal?.honours ?? []).map(({ seat, card }) => {
    const name = nameAt(table.seats, seat, playerThen(table, seat).name);
    return h("li", null, cardImage(card), " ", h("span.abridged", { translate: "no" }, name));
  });
  return holders.length > 0 && h("ul.honours", { "aria-label": t("honours") }, holders);
}

/** As in "We win 3 points". Both sides may have scored. @param {Wire.Snapshot} table @param {Seat | null} me */
export function headlines({ rubber, sheet }, me) {
  const { game, trick_points, honour_points } = sheet[sheet.length - 1];
  if (rubber?.side) return [t(`won.rubber.${whose(rubber.side, me)}`)];
  if (game) return [game.side ? t(`won.game.${whose(game.side, me)}`) : t("tied")];
  const won = (/** @type {Side} */ side) => trick_points[side] + honour_points[side];
  return sidesFor(me)
    .filter(won)
    .sort((a, b) => won(b) - won(a))
    .map((side) => t(`won.points.${whose(side, me)}`, { points: pointsText(won(side)) }));
}
