// The last trick, looked at again.
import { h } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { loadPanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { partnersCards } from "../model/partner.js";
import { nameAt, placeOf } from "../model/seats.js";
import { whyWon } from "../model/why-won.js";
import { cardName } from "../parts/cards/face.js";
import { button } from "../parts/controls.js";
import { explained } from "../parts/terms.js";
import { trickView } from "../parts/trick.js";

/** @param {Sitting} sitting @returns {Panel} */
export function panel(sitting) {
  const { table, seat: me, lastTrick } = sitting;
  const title = () => t("last_trick");
  if (!lastTrick) return { title, view: () => h("p", null, t("last_trick.none")) };
  const { plays, winner } = lastTrick;
  const name = (/** @type {Seat} */ seat) => nameAt(table.seats, seat);
  const who = t("last_trick.summary", { leader: name(plays[0].seat), winner: name(winner) });
  const summary = `${who} ${whyWon(sitting)}`;
  const names = plays.map(({ seat }) => {
    const props = { "data-place": placeOf(seat, me), "aria-hidden": "true", translate: "no" };
    return h("span.who.abridged", props, name(seat));
  });
  const cloth = h("div.cloth.recall", null, trickView(plays, winner, table.seats, me), names);
  speak([...plays.map(({ seat, card }) => `${name(seat)}: ${cardName(card)}.`), summary].join(" "));
  const partners = partnersCards(sitting).find(({ card }) => plays.some((p) => p.card === card));
  const ask = () => loadPanel(import("./why.js"), sitting, partners?.index);
  const why = () => partners && button("why", t("why.title"), ask);
  return { title, view: () => [cloth, h("p.centred", null, explained(summary)), why()] };
}
