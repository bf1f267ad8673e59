// My time at one table: the table as shown so far, which may trail the server's by a trick.
import { lastTrick, openTrick } from "../cards/order.js";
import { keepSeat, keptSeat, recordRubber } from "../core/memory.js";
import { toast } from "../core/notices.js";
import { redraw } from "../core/stage.js";
import { refusal, t } from "../core/words.js";
import { fold } from "../net/fold.js";
import { OFFLINE } from "../net/link.js";
import { Session } from "../net/session.js";
import { announce, announceTable } from "./announce.js";
import { stayAwake } from "./device.js";
import { flyIn, gather, originOf, timing } from "./motion.js";
import { Pacer } from "./pacer.js";
import { Playing } from "./playing.js";
import { awaited } from "./prompt.js";
import { isAbsent, SEATS, sideOf } from "./seats.js";

const BUBBLE_MS = 6000;

export class Sitting {
  code = "";
  /** Null for a watcher. @type {Seat | null} */
  seat = null;
  /** The seat that the score is told from: my old one after a change of seats. @type {Seat | null} */
  scoredAs = null;
  /** Set before `admitted` is called. */
  table = /** @type {Wire.Snapshot} */ (/** @type {unknown} */ (null));
  /** The cards in the middle. @type {Wire.Play[]} */
  trick = [];
  /** Who has won them, while they still lie there. @type {Seat | null} */
  taker = null;
  /** Whether the table has waited long enough for a stand-in to be called. */
  overdue = false;
  /** Whether anybody has moved since the rubber ended. */
  reseated = false;
  /** @type {Wire.Play[]} */
  cut = [];
  /** @type {Partial<Record<Seat, Wire.Chat>>} */
  bubbles = {};
  unread = 0;
  playing = new Playing(this);

  #token = "";
  #patience = 0;
  #patienceTimer = 0;
  #life = new AbortController();
  #admitted;
  /** @type {Pacer<Wire.Joined | Numbered>} */
  #pacer = new Pacer((message) => this.#present(message));

  /**
   * @param {import("../net/session.js").Entry} entry
   * @param {{ admitted(): void, ended(why: Wire.Error | Wire.Left): void }} listener
   */
  constructor(entry, { admitted, ended }) {
    this.#admitted = admitted;
    this.session = new Session(entry, {
      told: (message) => {
        this.#pacer.add(message);
        if (message.type === "snapshot") this.#pacer.hurry();
      },
      refused: (error) => {
        if (!this.playing.refused(error)) toast(refusal(error));
        redraw();
      },
      ended,
      lost: redraw,
    });
  }

  get isHost() {
    return this.seat === this.table.host;
  }

  title() {
    return this.playing.legal.length ? `● ${t("title.turn")} · ${t("title")}` : t("title");
  }

  /** Sends it now or never. @param {Wire.ClientFrame} command */
  send(command) {
    const sent = this.session.online && this.session.link.send(command);
    if (!sent) {
      toast(refusal(OFFLINE));
      redraw(); // puts back a switch that was flipped in vain
    }
    return sent;
  }

  close() {
    this.#life.abort();
    this.#pacer.stop();
    this.playing.reset();
    this.session.online = false;
    this.session.link.close();
    clearTimeout(this.#patienceTimer);
  }

  /** @param {Wire.Joined | Numbered} message */
  #present(message) {
    if (message.type === "joined") return this.#seatMe(message);
    if (message.type === "snapshot") return this.#replace(message);
    const times = timing(this.table.settings.pace);
    const origin = times && message.type === "card_played" && originOf(message);
    const { seats, settings } = this.table;
    const before = { seats: { ...seats }, settings };
    fold(this.table, message);
    this.#follow(message);
    announce(this, message, before);
    redraw();
    if (origin) return this.#fly(message.card, origin, times.flight);
    if (times && message.type === "trick_won") return this.#sweep(message.seat, times);
  }

  /** @param {Wire.Joined} joined */
  #seatMe({ table, seat, token, waited, patience }) {
    this.code = table;
    this.seat = seat ?? null;
    this.#token = token ?? "";
    this.#patience = patience;
    this.#restartPatience(waited);
  }

  /** @param {Wire.Snapshot} snapshot */
  #replace(snapshot) {
    const first = !this.table;
    this.table = snapshot;
    this.trick = openTrick(snapshot.deal?.played ?? []);
    this.taker = null;
    this.#remember();
    this.playing.reset();
    this.playing.turnCame();
    if (first) {
      this.#admitted();
      stayAwake(this.#life.signal);
    }
    announceTable(this);
    redraw();
  }

  /** Keeps up whatever the page shows beyond the snapshot. @param {TableEvent} event */
  #follow(event) {
    switch (event.type) {
      case "deal":
        this.trick = this.cut = [];
        this.taker = null;
        this.reseated = false;
        this.playing.reset();
        return this.#remember();
      case "card_played": {
        const played = this.table.deal?.played ?? [];
        this.trick = openTrick(played).length ? openTrick(played) : lastTrick(played);
        this.taker = null;
        this.overdue = false;
        return this.playing.reset();
      }
      case "trick_won":
        this.taker = event.seat;
        break;
      case "turn":
        this.playing.turnCame();
        return this.#restartPatience(0);
      case "score":
        return this.#restartPatience(0);
      case "settings":
        return this.playing.turnCame();
      case "rubber_won":
        return this.#remember();
      case "seat":
        if (event.reason === "moved") this.#reseat([]);
        else if (!isAbsent(event.player)) this.#stirred(event.seat);
        break;
      case "cut":
        return this.#reseat(event.cards);
      case "chat":
        this.#stirred(event.seat);
        return this.#bubble(event);
    }
  }

  /** @param {string} card @param {ReturnType<typeof originOf>} origin @param {number} flight */
  async #fly(card, origin, flight) {
    await null; // lets the redraw put the card on the table
    flyIn(card, origin, flight);
    await this.#pacer.pause(flight);
  }

  /** @param {Seat} winner @param {{ hold: number, flight: number }} times */
  async #sweep(winner, { hold, flight }) {
    await this.#pacer.pause(hold);
    gather(winner, flight);
    await this.#pacer.pause(flight);
    this.trick = [];
    this.taker = null;
    redraw();
  }

  /** @param {Wire.Chat} chat */
  #bubble(chat) {
    this.bubbles[chat.seat] = chat;
    if (chat.seat !== this.seat) this.unread += 1;
    setTimeout(() => {
      if (this.bubbles[chat.seat] === chat) delete this.bubbles[chat.seat];
      redraw();
    }, BUBBLE_MS);
  }

  /** @param {Wire.Play[]} cut */
  #reseat(cut) {
    this.reseated = true;
    this.cut = cut;
    this.#restartPatience(0);
  }

  /** One who has just spoken or sat down is not idle. @param {Seat} seat */
  #stirred(seat) {
    if (awaited(this.table).includes(seat)) this.#restartPatience(0);
  }

  /** @param {number} waited seconds */
  #restartPatience(waited) {
    this.overdue = false;
    clearTimeout(this.#patienceTimer);
    const expire = () => {
      this.overdue = true;
      redraw();
    };
    this.#patienceTimer = setTimeout(expire, (this.#patience - waited) * 1000);
  }

  /** Keeps my seat, and enters a rubber in my record once, however many tabs see it end. */
  #remember() {
    const { code, seat, table } = this;
    if (!seat) return;
    const kept = keptSeat(code);
    const scoredAs = (this.scoredAs = table.rubber && kept ? kept.seat : seat);
    if (table.rubber && kept?.stage === "playing") {
      const rivals = SEATS.filter((other) => sideOf(other) !== sideOf(scoredAs));
      const bots = rivals.every((other) => table.seats[other].kind === "bot");
      const won = table.rubber.side === sideOf(scoredAs);
      recordRubber(bots ? table.settings.level : "people", won, table.rubber.value);
    }
    const stage = table.rubber ? "over" : table.phase === "waiting" ? "waiting" : "playing";
    keepSeat({ code, token: this.#token, seat: scoredAs, stage });
  }
}
