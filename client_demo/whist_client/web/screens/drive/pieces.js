// What several of a drive's screens show: trumps, the standings, a score card, prizes, the link.
import { h } from "../../lib/dom.js";
import { figure, known, t } from "../../lib/words.js";
import { tournamentAddress } from "../../model/tournament.js";
import { invitation as linkOffers } from "../../panels/sharing.js";
import { pip } from "../../parts/cards/face.js";
import { button, icon } from "../../parts/controls.js";
import { headings, named } from "../../parts/papers.js";
import { correctionText, trumpsText } from "./wording.js";

/** @param {string} trump */
export const medal = (trump) =>
  h("span.medal", null, trump === "NT" ? h("i.no-trumps") : pip(trump));

/** For paper, which may be printed in black alone. @param {string} trump */
export const trumpMark = (trump) => (trump === "NT" ? h("small", null, t("drive.nt")) : pip(trump));

/** @param {string[]} trumps */
export function trumpsSign(trumps) {
  const medals = trumps.map(medal);
  return h(
    "p.drive-trumps",
    { "data-show": "drive-trumps", "data-several": trumps.length > 1 },
    h("span", null, trumps.length <= 2 && medals),
    h("b", null, trumpsText(trumps)),
  );
}

/** @param {Wire.Standing} row @param {boolean} mixed whether the drive has a hall */
function about({ bot, hall, gone, totals }, mixed) {
  return [
    totals?.length === 2 && totals.map(figure).join(" + "),
    bot ? t("drive.bot") : mixed && !hall && t("drive.online"),
    gone && !bot && t("drive.gone"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Drive} drive @param {Wire.Standing[]} rows @param {(id: string) => void} [open] */
export function standings(drive, rows, open) {
  const heads = /** @type {const} */ (["place", "name", "tricks"]);
  const scored = rows.some(({ tricks }) => tricks > 0);
  const mixed = rows.some(({ hall }) => hall);
  const lines = rows.map((row) => {
    const name = [named(row.name), " ", h("small", null, about(row, mixed))];
    const cell = open ? button("player.item", h("span", null, name), () => open(row.id)) : name;
    return h(
      "tr",
      { key: row.id, "data-mine": row.id === drive.now.you, "data-bot": row.bot },
      h("td", null, (scored && row.place) || ""),
      h("th", { scope: "row" }, cell),
      h("td", null, row.hall && !row.place ? "–" : figure(row.tricks)),
    );
  });
  return h(
    "table.drive-standings",
    { "data-show": "standings" },
    headings(heads.map((head) => t(`drive.${head}`))),
    h("tbody", null, lines),
  );
}

/** @param {Wire.Standing} row @param {Wire.CardLine[]} lines */
export function scoreCard(row, lines) {
  const heads = /** @type {const} */ (["round", "table", "partner", "tricks"]);
  const rounds = lines.map(({ round, number, partner, tricks }) =>
    h(
      "tr",
      { key: round },
      h("td", null, round),
      h("td", null, number ?? "–"),
      h("td", null, partner ? named(partner) : t("drive.sat_out")),
      h("td", null, typeof tricks === "number" ? figure(tricks) : "…"),
    ),
  );
  const place = row.place && h("small", null, t("drive.place.n", { n: row.place }));
  const total = [
    h("th", { scope: "row", colspan: 3 }, t("drive.total")),
    h("td", null, figure(row.tricks)),
  ];
  return h(
    "table.score-card",
    { key: row.id },
    h("caption", null, named(row.name), " ", place),
    headings(heads.map((head) => t(`drive.card.${head}`))),
    h("tbody", null, rounds, h("tr.total", null, total)),
  );
}

/** The winners, and then the other prizes. @param {Drive} drive @param {number} [most] names, where room is short */
export function prizes({ people, news, played }, most = Infinity) {
  const winners = people.filter(({ place }) => place === 1);
  if (!played || !winners.length) return null;
  const names = winners.map(({ name }) => name);
  /** @type {Wire.Prize[]} */
  const all = news.prizes.some(({ card }) => card)
    ? news.prizes
    : [{ kind: "highest", names, tricks: winners[0].tricks, card: null }, ...news.prizes];
  /** @param {string[]} names */
  function sharers(names) {
    const shown = names.length > most + 1 ? names.slice(0, most) : names;
    const others = names.length - shown.length;
    const lines = shown.map((name) => [h("b", null, named(name)), " "]);
    return [lines, others > 0 && h("span", null, t("drive.prize.more", { n: others }))];
  }
  /** @param {Wire.Prize} prize */
  const line = ({ kind, names, tricks }) =>
    h(
      "li",
      { key: kind, "data-prize": kind },
      h("small", null, known(`drive.prize.${kind}`) ?? kind),
      sharers(names),
      h("span", null, t("drive.n_tricks", { n: tricks, tricks: figure(tricks) })),
    );
  return [...new Set(all.map(({ card }) => card))].map((card) =>
    h(
      "div.prize-list",
      { key: card, "data-card": card },
      card && h("h3", null, known(`drive.cards.${card}`)),
      h("ul.prizes", null, all.filter((prize) => prize.card === card).map(line)),
    ),
  );
}

/** @param {Wire.Correction[]} list */
export function corrections(list) {
  const lines = list.map((each) => h("li", null, correctionText(each)));
  return h("ul.corrections", { "data-show": "corrections" }, lines);
}

/** @param {Drive} drive */
export function invitation({ invite, now }) {
  return linkOffers(
    invite ?? { url: tournamentAddress("drive", now.code) },
    t("drive.invite.text"),
  );
}

/** In a tab of its own, which can be dragged to the television. @param {Drive} drive @param {string} [look] */
export function hallScreenLink({ now }, look = "") {
  const href = `${tournamentAddress("drive", now.code)}?view=hall`;
  const props = { href, target: "_blank", "data-action": "hall-screen" };
  return h(`a.button${look}`, props, icon("screen"), t("drive.screen"));
}
