// The tricks before a position, which whoever had played them would remember.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { tricksOf } from "../../model/cards.js";
import { nameAt, SEATS } from "../../model/seats.js";
import { cardChip } from "../../parts/cards/face.js";
import { grid } from "../../parts/grid.js";

/** @param {Sitting} sitting @returns {Panel} */
export function panel(sitting) {
  function view() {
    const { table, seat: me } = sitting;
    const seats = SEATS.map((_, step) => SEATS[(SEATS.indexOf(me ?? "S") + step) % SEATS.length]);
    const rows = tricksOf(table.deal?.played ?? []).map((trick, n) => {
      const cells = seats.map((seat) => {
        const play = trick.find((each) => each.seat === seat);
        const led = play === trick[0];
        const note = led && h("span.unseen", null, ` ${t("practice.led")}`);
        return h("td", { "data-led": led }, play && cardChip(play.card), note);
      });
      return h("tr", null, h("th", { scope: "row" }, n + 1), cells);
    });
    const names = seats.map((seat) => (seat === me ? t("you") : nameAt(table.seats, seat)));
    return h(
      "div.so-far",
      null,
      grid(t("practice.so_far.key"), [t("practice.trick"), ...names], rows),
    );
  }
  return { title: () => t("practice.so_far"), view };
}
