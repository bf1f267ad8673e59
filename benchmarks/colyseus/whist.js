// The rules, with the same checks and the same events as our server's.
import { randomInt } from "node:crypto";

/** @typedef {{NS: number, EW: number}} Pair */
/** @typedef {keyof Pair} Side */
/** @typedef {{type: string, seq: number, [field: string]: unknown}} Event */
/** @typedef {{dealer: string, turn_up: string, hands: Record<string, string[]>}} Layout */

export const SEATS = ["N", "E", "S", "W"];
const RANKS = "23456789TJQKA";
const PACK = [..."SHDC"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const PLACE = new Map(PACK.map((card, place) => [card, place]));
/** @type {Side[]} */
const SIDES = ["NS", "EW"];

const placeOf = (/** @type {string} */ card) => PLACE.get(card) ?? -1;
const sideOf = (/** @type {number} */ seat) => SIDES[seat % 2];
const inOrder = (/** @type {string[]} */ cards) =>
  cards.toSorted((a, b) => placeOf(a) - placeOf(b));

/** @param {number} dealer @returns {Layout} */
function shuffled(dealer) {
  const pack = [...PACK];
  for (let last = 51; last > 0; last--) {
    const other = randomInt(last + 1);
    [pack[last], pack[other]] = [pack[other], pack[last]];
  }
  const hands = SEATS.map((name, seat) => [name, pack.slice(13 * seat, 13 * seat + 13)]);
  return { dealer: SEATS[dealer], turn_up: pack[13 * dealer], hands: Object.fromEntries(hands) };
}

/** One table. Each move returns its events as a watcher sees them. Seats are indexes of SEATS. */
export class Whist {
  seq = 0;
  number = 0;
  dealer = -1;
  trump = "";
  /** The seat to play, or -1. */
  turn = -1;
  /** @type {string[]} */
  legal = [];
  /** @type {string[][]} */
  hands = [];
  /** @type {string[]} */
  trick = [];
  /** @type {number[]} Who was dealt the ace, king, queen and jack of trumps. */
  honours = [];
  /** @type {string[]} */
  readySeats = [];
  tricks = { NS: 0, EW: 0 };
  points = { NS: 0, EW: 0 };
  /** @type {Record<Side, number[]>} */
  games = { NS: [], EW: [] };
  totals = [0, 0, 0, 0];

  /** @param {Layout[]} presets */
  constructor(presets) {
    this.presets = presets;
  }

  /** @returns {Event[]} */
  deal() {
    const preset = this.presets.shift();
    const layout = preset ?? shuffled(this.dealer < 0 ? randomInt(4) : (this.dealer + 1) % 4);
    const { dealer, turn_up } = layout;
    this.dealer = SEATS.indexOf(dealer);
    this.trump = turn_up[1];
    this.hands = SEATS.map((seat) => inOrder(layout.hands[seat]));
    this.honours = [..."AKQJ"].map((rank) =>
      this.hands.findIndex((hand) => hand.includes(rank + this.trump)),
    );
    this.tricks = { NS: 0, EW: 0 };
    this.readySeats = [];
    const [number, points, games] = [++this.number, this.points, this.games];
    return [
      { type: "deal", seq: ++this.seq, number, dealer, preset: Boolean(preset), points, games },
      { type: "turn_up", seq: ++this.seq, card: turn_up, trump: this.trump },
      this.#open((this.dealer + 1) % 4),
    ];
  }

  /** The code of the error that this card earns, if any.
   * @param {number} seat @param {any} card @param {unknown} turn */
  refusal(seat, card, turn) {
    if (!PLACE.has(card) || (turn != null && !Number.isInteger(turn))) return "bad_message";
    if (seat !== this.turn) return "not_your_turn";
    if (turn != null && turn !== this.seq) return "stale_turn";
    if (!this.hands[seat].includes(card)) return "not_in_hand";
    return this.legal.includes(card) ? null : "must_follow_suit";
  }

  /** @param {number} seat @param {string} card */
  play(seat, card) {
    const hand = this.hands[seat];
    hand.splice(hand.indexOf(card), 1);
    /** @type {Event[]} */
    const events = [{ type: "card_played", seq: ++this.seq, seat: SEATS[seat], card }];
    let next = (seat + 1) % 4;
    if (this.trick.push(card) === 4) {
      if (hand.length === 12) events.push({ type: "turn_up_taken", seq: ++this.seq });
      next = (next + this.#bestOfTrick()) % 4;
      this.trick = [];
      this.tricks[sideOf(next)]++;
      events.push({ type: "trick_won", seq: ++this.seq, seat: SEATS[next], tricks: this.tricks });
      if (hand.length === 0) return [...events, this.#score(), ...this.#wins()];
    }
    events.push(this.#open(next));
    return events;
  }

  /** @param {number} seat @returns {Event[]} */
  ready(seat) {
    if (!this.number || this.turn >= 0 || this.readySeats.includes(SEATS[seat])) return [];
    this.readySeats.push(SEATS[seat]);
    const event = { type: "ready", seq: ++this.seq, seats: this.readySeats };
    return this.readySeats.length < 4 ? [event] : [event, ...this.deal()];
  }

  /** @param {number} seat */
  #open(seat) {
    const [hand, led] = [this.hands[seat], this.trick[0]];
    const following = led ? hand.filter((card) => card[1] === led[1]) : hand;
    this.legal = following.length ? following : hand;
    this.turn = seat;
    return { type: "turn", seq: ++this.seq, seat: SEATS[seat] };
  }

  #bestOfTrick() {
    let best = 0;
    for (let index = 1; index < 4; index++) {
      const [card, top] = [this.trick[index], this.trick[best]];
      if (card[1] === top[1] ? placeOf(card) > placeOf(top) : card[1] === this.trump) best = index;
    }
    return best;
  }

  #score() {
    const { tricks, points: before } = this;
    const trick_points = { NS: Math.max(0, tricks.NS - 6), EW: Math.max(0, tricks.EW - 6) };
    const points = { NS: before.NS + trick_points.NS, EW: before.EW + trick_points.EW };
    const honours_held = { NS: 0, EW: 0 };
    const honour_points = { NS: 0, EW: 0 };
    const honours = this.honours.map((seat, index) => {
      honours_held[sideOf(seat)]++;
      return { seat: SEATS[seat], card: "AKQJ"[index] + this.trump };
    });
    const pairs = { tricks, trick_points, honours_held, honour_points, points };
    /** @type {Event} */
    const score = { type: "score", seq: ++this.seq, ...pairs, honours };
    const side = SIDES.find((side) => honours_held[side] > 2);
    if (side && Math.max(points.NS, points.EW) >= 5) score.honours_void = "out_by_tricks";
    else if (side && before[side] === 4) score.honours_void = "at_four";
    else if (side) points[side] += honour_points[side] = honours_held[side] === 4 ? 4 : 2;
    this.points = points;
    this.turn = -1;
    return score;
  }

  /** @returns {Event[]} */
  #wins() {
    const side = SIDES.find((side) => this.points[side] >= 5);
    if (!side) return [];
    const losers = side === "NS" ? "EW" : "NS";
    const value = this.points[losers] === 0 ? 3 : this.points[losers] <= 2 ? 2 : 1;
    const game = { type: "game_won", seq: ++this.seq, side, value };
    this.points = { NS: 0, EW: 0 };
    if (this.games[side].push(value) < 2) return [game];

    const rubber = this.games[side][0] + value + 2 - (this.games[losers][0] ?? 0);
    this.totals = this.totals.map((sum, seat) => sum + (sideOf(seat) === side ? rubber : -rubber));
    this.games = { NS: [], EW: [] };
    this.dealer = -1;
    const totals = Object.fromEntries(SEATS.map((name, seat) => [name, this.totals[seat]]));
    return [
      game,
      { type: "rubber_won", seq: ++this.seq, side, value: rubber },
      { type: "totals", seq: ++this.seq, totals },
    ];
  }
}
