// The cloth: four players, the turn-up and the trick.
import { cardChip, cardImage, cardName } from "../cards/face.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isAbsent, isolated, nameAt, placeOf, SEATS, standing } from "./seats.js";

const DEALT = 13;

/** @param {Sitting} sitting @param {Wire.Deal} deal */
export function felt(sitting, deal) {
  const { table, trick, taker, seat: me } = sitting;
  return h(
    "div.felt",
    null,
    tags(table, me),
    SEATS.map((seat) => place(sitting, deal, seat)),
    trickView(trick, taker, table.seats, me),
  );
}

/** @param {Wire.Play[]} plays @param {Seat | null | undefined} winner @param {Wire.Seats} seats @param {Seat | null} me */
export function trickView(plays, winner, seats, me) {
  const cards = plays.map(({ seat, card }) =>
    cardImage(card, {
      "data-played": card,
      "data-place": placeOf(seat, me),
      "data-winner": seat === winner,
      "aria-label": `${nameAt(seats, seat)}: ${cardName(card)}`,
    }),
  );
  return h("div.trick", { role: "group", "aria-label": t("trick") }, cards);
}

/** @param {Sitting} sitting @param {Wire.Deal} deal @param {Seat} seat */
function place(sitting, deal, seat) {
  const { table, seat: me } = sitting;
  const player = table.seats[seat];
  const where = placeOf(seat, me);
  const role = me && (seat === me ? t("you") : where === "top" && t("partner"));
  const about = isAbsent(player) ? standing(player) : role || standing(player);
  const visitor = deal.visitors[seat];
  const bubble = sitting.bubbles[seat];
  const held = DEALT - deal.played.filter((play) => play.seat === seat).length;
  return h(
    "div.seat",
    {
      key: seat,
      "data-seat": seat,
      "data-place": where,
      "data-turn": deal.turn?.seat === seat,
      "data-absent": isAbsent(player),
    },
    seat !== me && fan(held),
    h(
      "div.plate",
      null,
      h("b", { title: player.name }, namePlate(table.seats, seat)),
      h("small", null, about || t(`seat.${seat}`)),
    ),
    deal.dealer === seat && dealerMark(deal),
    h(
      "div.asides",
      null,
      isAbsent(player) && freeSeatButton(sitting, seat),
      visitor && h("span.tag.warning", null, t("seen_by", { name: isolated(visitor) })),
    ),
    bubble && h("p.bubble", { key: bubble.seq, "aria-hidden": "true", dir: "auto" }, bubble.text),
  );
}

/** A long name is cut short, but never the seat that tells two alike apart. @param {Wire.Seats} seats @param {Seat} seat */
function namePlate(seats, seat) {
  const name = isolated(seats[seat].name);
  return [h("span", null, name), nameAt(seats, seat).slice(name.length)];
}

/** @param {number} count */
function fan(count) {
  const backs = Array.from({ length: count }, (_, n) =>
    h("i", { vars: { n: n - (count - 1) / 2 } }),
  );
  return h("div.fan", null, backs);
}

/** The turn-up lies by the dealer; once taken up, a reminder stays. @param {Wire.Deal} deal */
function dealerMark({ turn_up: card, turn_up_taken: taken, played }) {
  const gone = played.some((play) => play.card === card);
  const label = t("turn_up", { card: cardName(card) });
  return h(
    "div.dealer",
    { "data-turn-up": gone ? "played" : taken ? "taken" : "lying", title: label },
    !taken && cardImage(card, { "aria-label": label }),
    h("span.tag", null, t("dealer"), taken && [" ", cardChip(card)]),
    taken && h("span.unseen", null, t(gone ? "turn_up.played" : "turn_up.held")),
  );
}

/** For the host: lets the friend who comes back in another browser sit down. @param {Sitting} sitting @param {Seat} seat */
export function freeSeatButton(sitting, seat, named = false) {
  if (!sitting.isHost || seat === sitting.seat || seat === sitting.table.owner) return null;
  const label = `${t("free_seat")}: ${nameAt(sitting.table.seats, seat)}`;
  const free = () => sitting.send({ type: "remove", seat });
  return button("free-seat.small", named ? label : t("free_seat"), free, { "aria-label": label });
}

/** Whatever about this table is out of the ordinary. @param {Wire.Snapshot} table @param {Seat | null} me */
function tags({ deal, settings }, me) {
  const shown = [
    !me && t("tag.watching"),
    deal?.preset && t("tag.preset"),
    !settings.honours && t("tag.no_honours"),
    settings.hints && t("tag.hints"),
    settings.locked && t("tag.locked"),
  ];
  return h(
    "ul.tags",
    null,
    shown.map((text) => text && h("li", null, text)),
  );
}
