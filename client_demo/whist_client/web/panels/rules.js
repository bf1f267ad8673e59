// The rules, the scoring, the maxims and some history, with pictures.
import { h } from "../lib/dom.js";
import { go, ROOT } from "../lib/navigate.js";
import { language, t } from "../lib/words.js";
import { gameOf, myRules, rulesLine } from "../model/games.js";
import { cameo } from "../parts/cameo.js";
import { cardBack, cardChip, cardImage } from "../parts/cards/face.js";
import { button } from "../parts/controls.js";
import { meaningOf, taught, termNames } from "../parts/terms.js";

/** @typedef {Wire.Rules & { honours?: boolean | null }} Played */

/** @param {Phrase} key @param {Record<string, number>} [fill] */
const paragraphs = (key, fill) =>
  t(key, fill)
    .split("\n")
    .map((text) => h("p", null, taught(text)));

/** @param {Phrase} key */
const heading = (key) => h("h3", null, t(key));

/**
 * Cards on a strip of cloth.
 * @param {Phrase} caption
 * @param {Array<[Phrase, string]>} groups a label and its cards; a star marks the one to look at
 */
function example(caption, ...groups) {
  const shown = groups.map(([label, cards]) => {
    const faces = cards
      .split(" ")
      .map((card) => cardImage(card.slice(0, 2), { "data-winner": card.endsWith("*") }));
    return h("div", null, h("small", null, t(label)), h("div.cards", null, faces));
  });
  return h("figure", null, h("div.cloth", null, shown), h("figcaption", null, taught(t(caption))));
}

/** @param {1 | 2 | 3 | 4 | 5} number @param {Array<[Phrase, string]>} groups */
function maxim(number, ...groups) {
  return [
    h("h4", null, taught(t(`maxim.${number}`))),
    example(`maxim.${number}.example`, ...groups),
  ];
}

function order() {
  const cards = [..."AKQJT98765432"].map((rank) => cardChip(`${rank}S`));
  const caption = h("figcaption", null, t("rules.cards.order"));
  return h("figure", null, h("div.cloth.order", null, cards), caption);
}

/** @param {Played} rules */
function marks(rules) {
  /** @param {Phrase} key @param {Content} sample */
  const mark = (key, sample) =>
    h("li", null, h("div.sample", { "aria-hidden": "true" }, sample), paragraphs(key));
  return h(
    "ul.marks",
    null,
    mark("rules.mark.trump", cardImage("7H", { "data-trump": true })),
    mark("rules.mark.winner", cardImage("KD", { "data-winner": true })),
    mark("rules.mark.seat", cameo({ kind: "bot", name: "Fogg" })),
    mark("rules.mark.pile", cardBack()),
    !rules.trumps && mark("rules.mark.turn_up", cardChip("KH")),
    gameOf(rules) === "short" && mark("rules.mark.score", h("i.counter")),
  );
}

function glossary() {
  const terms = termNames()
    .map(meaningOf)
    .sort((a, b) => a.title.localeCompare(b.title, language()))
    .map(({ title, meaning }) => [h("dt", null, title), h("dd", null, meaning)]);
  return h("details", null, h("summary", null, t("rules.terms")), h("dl", null, terms));
}

/** @param {Played} rules */
function play({ trumps }) {
  const [dealing, ...rest] = paragraphs("rules.play.text");
  return [
    trumps ? paragraphs(trumps.length > 1 ? "rules.play.rotation" : "rules.play.fixed") : dealing,
    rest,
    trumps?.includes("NT") && paragraphs("rules.no_trumps"),
  ];
}

/** @param {Played} rules */
function scoring(rules) {
  const length = { n: rules.length ?? 0 };
  const honours = example("rules.example.honours", ["side.we", "AH KH JH"], ["side.they", "QH"]);
  return {
    short: [
      paragraphs("rules.scoring.text"),
      rules.honours && honours,
      heading("rules.rubber"),
      paragraphs("rules.rubber.text"),
    ],
    classic: [
      paragraphs("rules.classic.text", length),
      rules.honours && [paragraphs("rules.classic.honours"), honours],
    ],
    tricks: paragraphs("rules.tricks.text", length),
  }[gameOf(rules)];
}

/** @param {Wire.Settings} [table] away from one, the rules are those of the game that I have chosen */
function view(table) {
  const mine = myRules();
  const rules = table ?? { ...mine.rules, honours: mine.honours };
  return h(
    "article.rules",
    null,
    table && h("p.quiet", null, t("rules.here", { rules: rulesLine(table) })),
    !table && button("lessons", t("rules.lessons"), () => go(`${ROOT}learn`)),
    h("p.quiet", null, t("rules.tap")),
    heading("rules.cards"),
    paragraphs("rules.cards.text"),
    order(),
    heading("rules.trick"),
    paragraphs("rules.trick.text"),
    example("rules.example.suit", ["trick", "9D KD* 4D AC"]),
    heading("rules.trumps"),
    paragraphs("rules.trumps.text"),
    example("rules.example.ruff", ["trick", "AS 2H* KS 3S"]),
    heading("rules.play"),
    play(rules),
    heading("rules.scoring"),
    table?.tournament ? paragraphs("rules.tournament.text") : scoring(rules),
    heading("rules.marks"),
    marks(rules),
    !table?.tournament && [heading("rules.aids"), paragraphs("rules.aids.text")],
    heading(rules.trumps ? "rules.maxims.four" : "rules.maxims"),
    maxim(1, ["rules.on_table", "4C 6C"], ["rules.you_hold", "KC* 9C 3C"]),
    maxim(2, ["rules.you_hold", "KD JD 8D 5D* 2D AC 7C"]),
    maxim(3, ["rules.you_hold", "KH TH 7H 4H* 3H AS KS"]),
    maxim(4, ["rules.on_table", "AS 5S"], ["rules.you_hold", "8H QD 2C*"]),
    !rules.trumps && maxim(5, ["rules.turn_up", "KH"], ["rules.you_hold", "AH QH* 6H"]),
    heading("rules.games"),
    paragraphs("rules.games.text"),
    heading("rules.history"),
    paragraphs("rules.history.text"),
    heading("rules.keys"),
    paragraphs("rules.keys.text"),
    glossary(),
  );
}

/** @param {Wire.Settings} [table] */
export const panel = (table) => ({ title: () => t("rules"), view: () => view(table) });
