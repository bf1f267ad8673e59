// Shows a table's messages one at a time, with their motion, sounds and words.
import { load } from "../../lib/load.js";
import { toast } from "../../lib/notices.js";
import { prefs } from "../../lib/prefs.js";
import { redraw, stayAwake } from "../../lib/stage.js";
import { refusal } from "../../lib/words.js";
import { meetRival } from "../../model/rival.js";
import { sideOf } from "../../model/seats.js";
import { noteDealPlayed } from "../../model/learner.js";
import { Sitting } from "../../model/sitting.js";
import { dealRound, finishMotion, flyIn, gather, originOf, stillness, timing } from "./motion.js";
import { Pacer } from "./pacer.js";
import { Playing } from "./playing.js";

const BUBBLE_MS = 6000;
const READING_MS = 2000; // added to a trick's stay, to read why it was won
const LATER_MS = 2000; // how long play waits for the rest of the screen's code
/** What is still worth saying if that code comes late. */
const NEWS = ["seat", "host", "settings", "chat", "waiting_chat"];

export class Presenter {
  /** @type {Partial<Record<Seat, Wire.Chat>>} */
  bubbles = {};
  /** @type {typeof import("./later.js") | null} */
  later = null;
  /** Whether the cards are going round. */
  dealing = false;

  #life = new AbortController();
  /** @type {Array<[TableEvent, import("./announce.js").Before]>} */
  #untold = [];
  /** @type {Pacer<Told>} */
  #pacer = new Pacer((message) => this.#present(message));

  /** @param {Source} source @param {TableOptions} options */
  constructor(source, options) {
    this.options = options;
    this.sitting = new Sitting(source);
    this.playing = new Playing(this.sitting);
    source.follow({
      told: (message) => {
        // Nothing that is still queued is worth watching once a snapshot replaces it.
        if (message.type === "snapshot") this.#pacer.hurry();
        this.#pacer.add(message);
      },
      refused: (error) => {
        if (error.id === "chat") this.sitting.talk.failed();
        if (!this.playing.refused(error)) toast(refusal(error));
        redraw();
      },
      ended: (why) => options.ended?.(why),
      lost: () => {
        this.playing.reset();
        redraw();
      },
    });
  }

  close() {
    this.#life.abort();
    this.#pacer.stop();
    this.playing.reset();
    this.sitting.source.close();
  }

  skipDeal() {
    if (!this.dealing) return;
    finishMotion();
    this.#pacer.skip();
  }

  /** @param {Told} message */
  #present(message) {
    const { sitting } = this;
    if (message.type === "snapshot") return this.#replace(message);
    if (!("seq" in message)) {
      sitting.apply(message);
      if (message.type === "may") this.later?.heedKnocks(sitting);
      return redraw();
    }
    const times = timing(sitting.table.settings.pace);
    const origin = times && message.type === "card_played" && originOf(message);
    const { seats, settings, host, deal, waiting, people } = sitting.table;
    const before = {
      seats: { ...seats },
      settings,
      host,
      request: deal?.take_back,
      waiting,
      people: { ...people },
    };
    sitting.apply(message);
    this.#follow(message);
    if (this.later) this.later.announce(sitting, message, before);
    else if (NEWS.includes(message.type)) this.#untold.push([message, before]);
    this.options.shown?.(message, sitting);
    redraw();
    if (!times) return;
    if (origin) return this.#fly(message.card, origin, times.flight);
    if (message.type === "trick_won") return this.#sweep(message.seat, times);
    if (message.type === "turn_up" || message.type === "trumps") return this.#deal(true);
  }

  /** @param {Wire.Snapshot} snapshot */
  async #replace(snapshot) {
    const first = !this.sitting.table;
    if (first) stayAwake(this.#life.signal);
    this.sitting.apply(snapshot);
    if (first) meetRival(this.sitting.code, snapshot);
    this.playing.reset();
    this.#turnCame();
    this.options.shown?.(snapshot, this.sitting);
    redraw();
    const fresh = first && snapshot.deal?.played.length === 0 && timing(snapshot.settings.pace);
    const dealt = fresh && this.#deal(false);
    if (this.later) this.later.announceTable(this.sitting);
    else await Promise.race([this.#fetchLater(), new Promise((go) => setTimeout(go, LATER_MS))]);
    await dealt;
  }

  async #fetchLater() {
    this.later = await load(import("./later.js"));
    if (this.#life.signal.aborted) return;
    this.later?.announceTable(this.sitting);
    for (const news of this.#untold.splice(0)) this.later?.announce(this.sitting, ...news);
    void this.later?.fetchPanels();
    this.later?.resumeReview(this.sitting);
    const { club, tournament } = this.sitting.table.settings;
    if (!tournament) void this.later?.followClubOf(club ? this.sitting.code : "");
    if (this.sitting.table.phase === "between_deals") void this.later?.fetchReview();
    redraw();
  }

  /** @param {TableEvent} event */
  #follow(event) {
    if (["deal", "card_played", "claimed"].includes(event.type)) this.playing.reset();
    if (event.type === "take_back_asked") this.playing.reset();
    if (event.type === "taken_back") this.playing.regained = event.seq;
    if (["turn", "settings", "take_back_dropped"].includes(event.type)) this.#turnCame();
    if (event.type === "score") void this.later?.fetchReview();
    if (event.type === "score" && this.sitting.seat) noteDealPlayed();
    if (event.type === "chat" && !this.sitting.talk.isMuted(event.seat)) this.#bubble(event);
  }

  #turnCame() {
    this.playing.turnCame();
    const coached = this.options.coached && this.sitting.table.deal?.number === 1;
    if (coached && this.playing.legal.length) void this.playing.askHint();
  }

  /** @param {boolean} faceDown false on arriving, when nobody should wait to see their cards */
  async #deal(faceDown) {
    const { table, seat } = this.sitting;
    if (!table.deal || stillness.matches) return;
    this.dealing = true;
    await null; // lets the redraw put the cards on the table
    await this.#pacer.pause(dealRound(table.deal.dealer, seat, faceDown));
    this.dealing = false;
  }

  /** @param {string} card @param {ReturnType<typeof originOf>} origin @param {number} flight */
  async #fly(card, origin, flight) {
    await null;
    flyIn(card, origin, flight);
    await this.#pacer.pause(flight);
  }

  /** @param {Seat} winner @param {{ hold: number, sweep: number }} times */
  async #sweep(winner, { hold, sweep }) {
    // A watcher would fall further behind with every trick; a player is waited for.
    await this.#pacer.pause(hold + (prefs.whyWon && this.sitting.seat ? READING_MS : 0));
    gather(sideOf(winner), sweep);
    await this.#pacer.pause(sweep);
    this.sitting.sweep();
    redraw();
  }

  /** @param {Wire.Chat} chat */
  #bubble(chat) {
    this.bubbles[chat.seat] = chat;
    setTimeout(() => {
      if (this.bubbles[chat.seat] === chat) delete this.bubbles[chat.seat];
      redraw();
    }, BUBBLE_MS);
  }
}
