// The score, always in view: a medallion for trumps, counters for points, markers for games.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { gameOf, gameTitle, hasRubbers, trumpName } from "../../model/games.js";
import { people, seenWarnings, sideName, sidesFor, teamOf } from "../../model/seats.js";
import { pip } from "../../parts/cards/face.js";
import { explained } from "../../parts/terms.js";

const MOST_COUNTERS = 5;
const MOST_MARKERS = 2;

/** @param {Sitting} sitting */
export function board({ table, scoredAs: me }) {
  const { deal, points, games, settings } = table;
  const sides = sidesFor(me);
  /**
   * @param {"tricks" | "points" | "games"} name
   * @param {(side: Side) => number} count
   * @param {(side: Side) => Content} [objects]
   */
  const column = (name, count, objects) =>
    h(
      "div",
      { "data-show": name },
      h("small", null, explained(t(`board.${name}`))),
      sides.map((side) =>
        h(
          "div",
          null,
          h("span.unseen", null, ` ${sideName(side, me)} `),
          h("b", { "data-side": side }, count(side)),
          objects?.(side),
        ),
      ),
    );
  const short = hasRubbers(settings);
  return h(
    "section.board",
    { "aria-label": t("board") },
    medallion(deal?.trump),
    h(
      "div.sides",
      { "aria-hidden": "true" },
      sides.map((side) => h("span", { "data-team": teamOf(side, me) }, sideName(side, me))),
    ),
    column("tricks", (side) => deal?.tricks[side] ?? 0),
    // In a tournament nothing counts but tricks.
    !settings.tournament && [
      column(
        "points",
        (side) => points[side],
        short ? (side) => counters(points[side]) : undefined,
      ),
      column(
        "games",
        (side) => games[side].length,
        short ? (side) => markers(games[side]) : undefined,
      ),
    ],
  );
}

/** @param {string} [trump] */
function medallion(trump) {
  const sign = trump === "NT" ? h("i.no-trumps") : trump && pip(trump);
  return h(
    "div.trump",
    { "data-show": "trump" },
    h("span.medal", null, sign),
    h("small", null, explained(t("board.trumps"))),
    " ",
    h("b", null, trump ? explained(trumpName(trump)) : "–"),
  );
}

/** @param {number} points */
function counters(points) {
  const wells = Array.from({ length: MOST_COUNTERS }, (_, n) => h("i", { "data-won": n < points }));
  return h("span.counters", null, wells);
}

/** Each bears its game's value in spots. @param {number[]} values */
function markers(values) {
  const wells = Array.from({ length: MOST_MARKERS }, (_, n) => h("i", { "data-won": values[n] }));
  return h("span.markers", null, wells);
}

/** Whatever about this table is out of the ordinary. @param {Sitting} sitting @param {Content[]} [first] */
export function tags({ table, seat: me, may, waits }, first = []) {
  const { deal, settings, phase, sheet } = table;
  const game = gameOf(settings);
  const number = sheet.length + (phase === "between_deals" ? 0 : 1);
  const shown = [
    !me && !waits && t("tag.watching"),
    game === "classic" && gameTitle(settings),
    game === "tricks" &&
      settings.length !== 1 &&
      t("deal_of", { n: number, length: settings.length ?? 0 }),
    deal?.preset && t("tag.preset"),
    game === "short" && !settings.honours && t("tag.no_honours"),
    settings.hints && t("tag.hints"),
    settings.locked && t("tag.locked"),
    me && may.watchers > 0 && t("tag.watchers", { n: may.watchers }),
    !people(table.seats).length && !settings.tournament && t("tag.deserted"),
  ];
  return h(
    "ul.tags",
    null,
    first.map((tag) => tag && h("li", null, tag)),
    shown.map((text) => text && h("li", null, explained(text))),
    seenWarnings(table).map((text) => h("li.warning", null, text)),
  );
}
