// My time at one table: the table as shown so far, which may trail the server's by a trick.
// It knows nothing of the screen, nor of where its messages come from.
import { toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { refusal } from "../lib/words.js";
import { OFFLINE } from "../net/socket.js";
import { lastTrick, openTrick, tricksOf } from "./cards.js";
import { fold } from "./fold.js";
import { keepSeat } from "./kept-seats.js";
import { keepSheet } from "./last-sheet.js";
import { noteNamesakes, SEATS } from "./seats.js";
import { Talk } from "./talk.js";

/** @type {Wire.May} */
const NOTHING = {
  type: "may",
  awaited: [],
  watchers: 0,
  start: false,
  cut: false,
  hint: false,
  stand_in: [],
  remove: [],
  change_seat: {},
  configure: [],
};

export class Sitting {
  code = "";
  /** Null for a watcher, and while I wait to cut in. @type {Seat | null} */
  seat = null;
  waits = false;
  /** Whether I have just come in or gone out, and am yet to be told. */
  moved = false;
  /** Set by the first snapshot, before anything is drawn. */
  table = /** @type {Wire.Snapshot} */ (/** @type {unknown} */ (null));
  /** The cards in the middle. @type {Wire.Play[]} */
  trick = [];
  /** Who has won them, while they still lie there. @type {Seat | null} */
  taker = null;
  /** The last trick that has a winner. @type {{ plays: Wire.Play[], winner: Seat } | null} */
  lastTrick = null;
  /** What the server would grant me now. The page keeps no copy of its rules. */
  may = NOTHING;
  /** Whether anybody has moved since the rubber ended. */
  reseated = false;
  /** @type {Wire.Play[]} */
  cut = [];
  talk = new Talk(this);

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  get online() {
    return this.source.online;
  }

  /** Who I am here, in a seat or waiting for one. */
  get person() {
    return this.seat ? this.table.people?.[this.seat]?.id : this.may.person;
  }

  /** The seat that the last deal is told from: the one that I had then, and none if I had none. */
  get scoredAs() {
    const { phase, sheet, people } = this.table;
    const id = this.seat && people?.[this.seat]?.id;
    const then = phase === "between_deals" ? sheet[sheet.length - 1]?.players : undefined;
    if (!id || !then) return this.seat;
    return SEATS.find((seat) => then[seat]?.person === id) ?? null;
  }

  get isHost() {
    return this.seat === this.table.host;
  }

  /** Whether the middle of the table shows the seats, and not a result. */
  get choosingSeats() {
    return this.table.phase === "waiting" || this.reseated || this.seat !== this.scoredAs;
  }

  /** Sends it now or never. @param {Wire.ClientFrame} command */
  send(command) {
    const sent = this.source.send(command);
    if (!sent) {
      toast(refusal(OFFLINE));
      redraw(); // puts back a switch that was flipped in vain
    }
    return sent;
  }

  /** With a signal it waits for a connection, and asks again after a loss. @type {Source["ask"]} */
  ask(command, signal) {
    return this.source.ask(command, signal);
  }

  /** @param {Told} message */
  apply(message) {
    if (message.type === "joined") return this.#seatMe(message);
    if (message.type === "snapshot") return this.#replace(message);
    if (message.type === "may") return void (this.may = message);
    if (!("seq" in message)) return;
    if (message.type === "deal") keepSheet(this, message);
    fold(this.table, message);
    this.#follow(message);
  }

  /** The trick has been taken off the table. */
  sweep() {
    this.trick = [];
    this.taker = null;
  }

  /** @param {Wire.Joined} joined */
  #seatMe({ table, seat, token }) {
    const waits = Boolean(token && !seat);
    this.moved = Boolean(this.code) && waits !== this.waits;
    this.code = table;
    this.seat = seat ?? null;
    this.waits = waits;
    // A seat without a token, as in a lesson, is not kept.
    if (token) keepSeat({ code: table, token, seat: this.seat });
  }

  /** @param {Wire.Snapshot} snapshot */
  #replace(snapshot) {
    this.table = snapshot;
    noteNamesakes(snapshot);
    this.trick = openTrick(snapshot.deal?.played ?? []);
    this.taker = null;
    this.#noteLastTrick();
    this.talk.check(true);
  }

  /** Keeps up whatever the page shows beyond the snapshot. @param {TableEvent} event */
  #follow(event) {
    switch (event.type) {
      case "deal":
        this.sweep();
        this.cut = [];
        this.lastTrick = null;
        this.reseated = false;
        break;
      case "card_played":
        this.trick = tricksOf(this.table.deal?.played ?? []).pop() ?? [];
        this.taker = null;
        break;
      case "trick_won":
        this.taker = event.seat;
        return this.#noteLastTrick();
      case "seat":
        noteNamesakes(this.table);
        if (event.reason === "moved") this.#reseat([]);
        break;
      case "chat":
      case "waiting_chat":
        return this.talk.check(false);
      case "cut":
        return this.#reseat(event.cards);
    }
  }

  #noteLastTrick() {
    const { played = [], last_winner: winner } = this.table.deal ?? {};
    this.lastTrick = winner ? { plays: lastTrick(played), winner } : null;
  }

  /** @param {Wire.Play[]} cut */
  #reseat(cut) {
    this.reseated = true;
    this.cut = cut;
  }
}
