// "Why did partner play that?": what any of partner's cards in this deal tells a good player.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/stage.js";
import { refusal, t } from "../lib/words.js";
import { partnersCards } from "../model/partner.js";
import { whyText } from "../model/reasons.js";
import { cardChip, cardName } from "../parts/cards/face.js";
import { button, noticeLine } from "../parts/controls.js";
import { explained } from "../parts/terms.js";

/** @param {Sitting} sitting @param {number} [first] the card's place in the play; by default the last @returns {Panel} */
export function panel(sitting, first) {
  const life = new AbortController();
  // As it stood, since the deal may end while the panel is open.
  const table = structuredClone(sitting.table);
  const cards = partnersCards(sitting);
  const title = () => t("why.title");
  if (!cards.length) return { title, view: () => h("p", null, t("why.none")) };
  let chosen = 0;
  /** @type {Map<number, Wire.Why | Wire.Error>} */
  const answers = new Map();

  /** @param {number} index */
  async function choose(index) {
    chosen = index;
    redraw();
    if (answers.get(index)?.type === "why") return;
    const over = sitting.table.deal?.number !== table.deal?.number;
    answers.set(index, over ? OVER : await sitting.ask({ type: "why", index }, life.signal));
    redraw();
  }

  function view() {
    const answer = answers.get(chosen);
    const buttons = cards.map(({ card, index }) => {
      const label = t("why.card", { n: Math.floor(index / 4) + 1, card: cardName(card) });
      const props = { key: index, "aria-label": label, "aria-pressed": `${index === chosen}` };
      return button("why-card.small", cardChip(card), () => choose(index), props);
    });
    const text =
      answer?.type === "why" ? explained(whyText(answer, table)) : !answer && t("loading");
    return [
      cards.length > 1 && h("div.partners-cards", null, buttons),
      answer?.type === "error" && noticeLine(refusal(answer)),
      h("p.meaning", { role: "status" }, text),
      h("p.quiet", null, explained(t("why.note"))),
    ];
  }

  void choose(first ?? cards[cards.length - 1].index);
  return { title, view, close: () => life.abort() };
}

/** @type {Wire.Error} */
const OVER = { type: "error", code: "not_allowed", reason: "not_partners_card", message: "" };
