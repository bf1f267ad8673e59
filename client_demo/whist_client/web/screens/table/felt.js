// The cloth: four players, the turn-up, the trick, and the tricks that each side has won.
import { h } from "../../lib/dom.js";
import { loadPanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { winnerSoFar } from "../../model/cards.js";
import { gameOf } from "../../model/games.js";
import {
  isAbsent,
  isolated,
  nameAt,
  placeOf,
  SEATS,
  shortened,
  sideName,
  sideOf,
  sidesFor,
  standing,
  teamOf,
} from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { cardBack, cardChip, cardImage, cardName } from "../../parts/cards/face.js";
import { explained } from "../../parts/terms.js";
import { trickView } from "../../parts/trick.js";

const DEALT = 13;
const BOOK = 6; // the tricks that score nothing

/** @param {Presenter} presenter @param {Wire.Deal} deal */
export function felt(presenter, deal) {
  const { table, trick, taker, seat: me } = presenter.sitting;
  /** @param {Seat | null} seat */
  const played = (seat) => deal.played.filter((play) => play.seat === seat).length;
  const dealt = deal.hand ? deal.hand.length + played(me) : DEALT;
  const places = SEATS.map((seat) =>
    place(presenter, seat, seat === me ? 0 : dealt - played(seat), [
      deal.dealer === seat && dealerMark(deal),
    ]),
  );
  const winning = trick.length > 1 && !taker ? winnerSoFar(trick, deal.trump) : null;
  return h(
    "div.felt",
    null,
    places,
    sidesFor(me).map((side) => pile(presenter.sitting, deal, side)),
    trickView(trick, taker, table.seats, me, winning),
  );
}

/** Between deals the players stay around whatever lies in the middle. @param {Presenter} presenter @param {Content} middle */
export function restingFelt(presenter, middle) {
  const { table, choosingSeats } = presenter.sitting;
  const ready = () => h("span.tick", { role: "img", "aria-label": t("ready") });
  const places = SEATS.map((seat) =>
    place(presenter, seat, 0, table.ready.includes(seat) && ready()),
  );
  return h("div.resting", { "data-bare": choosingSeats }, !choosingSeats && places, middle);
}

/** @param {Presenter} presenter @param {Seat} seat @param {number} held @param {Content} extra */
function place({ sitting, bubbles }, seat, held, extra) {
  const { table, seat: me } = sitting;
  const player = table.seats[seat];
  const where = placeOf(seat, me);
  const role = me && (seat === me ? t("you") : where === "top" && t("partner"));
  const about = isAbsent(player) ? standing(player) : role || standing(player);
  const deals = table.phase === "playing" && table.deal?.dealer === seat;
  const bubble = bubbles[seat];
  const backs = Array.from({ length: held }, (_, n) =>
    cardBack({ vars: { n: n - (held - 1) / 2 } }),
  );
  return h(
    "div.seat",
    {
      key: seat,
      "data-seat": seat,
      "data-place": where,
      "data-team": teamOf(sideOf(seat), me),
      "data-turn": table.deal?.turn?.seat === seat,
      "data-deals": deals,
      "data-absent": isAbsent(player),
    },
    h("div.sitter", null, h("div.fan", null, backs), cameo(player)),
    h(
      "div.plate",
      null,
      namePlate(sitting, seat),
      about ? h("small", null, explained(about)) : h("small.compass", null, t(`seat.${seat}`)),
      deals && h("small.dealing", null, explained(t("dealer"))),
    ),
    extra,
    bubble &&
      h(
        "p.bubble",
        { key: bubble.seq, "aria-hidden": "true", dir: "auto" },
        h("span.abridged", null, bubble.text),
      ),
  );
}

/** A long name is cut short, but never the seat that tells two alike apart. @param {Sitting} sitting @param {Seat} seat */
function namePlate({ table: { seats } }, seat) {
  const { name } = seats[seat];
  const shown = isolated(name);
  const letters = Math.max(
    ...shown.split(/[\s-]/).map((word) => [...word].length),
    shown.length / 2,
  );
  return h(
    "b",
    { title: shown, translate: "no", vars: { letters } },
    h("span.abridged", null, shown),
    nameAt(seats, seat).slice(shortened(name).length),
  );
}

/** The turn-up lies by the dealer; once taken up, a reminder stays. @param {Wire.Deal} deal */
function dealerMark({ turn_up: card, turn_up_taken: taken, played }) {
  if (!card) return;
  const gone = played.some((play) => play.card === card);
  const label = t("turn_up", { card: cardName(card) });
  return h(
    "div.dealer",
    { "data-turn-up": gone ? "played" : taken ? "taken" : "lying", title: label },
    taken ? cardChip(card) : cardImage(card, { "aria-label": label }),
    taken && h("span.unseen", null, t(gone ? "turn_up.played" : "turn_up.held")),
  );
}

/** Laid crosswise, with a gap after the six that score nothing. @param {Sitting} sitting @param {Wire.Deal} deal @param {Side} side */
function pile(sitting, deal, side) {
  const { taker, seat: me, table } = sitting;
  const count = deal.tricks[side] - (taker && sideOf(taker) === side ? 1 : 0);
  const book = gameOf(table.settings) === "tricks" ? DEALT : BOOK;
  const lying = (/** @type {number} */ n) => ({ vars: { n, over: Number(n >= book) } });
  const tricks = Array.from({ length: count }, (_, n) => cardBack(lying(n)));
  const props = {
    key: side,
    type: "button",
    "data-action": "last-trick",
    "data-side": side,
    "data-team": teamOf(side, me),
    "data-empty": !count,
    "aria-label": `${sideName(side, me)}: ${t("tricks", { n: count })}. ${t("last_trick")}`,
    title: t("last_trick"),
    vars: { places: Math.max(count, book === BOOK ? BOOK + 1 : 1) },
    onclick: () => loadPanel(import("../../panels/last-trick.js"), sitting),
  };
  return h(
    "button.pile",
    props,
    h("span.won", null, tricks, h("span.next-trick", lying(count))),
    h("small", null, sideName(side, me), " ", h("b", null, count)),
  );
}
