// One position, played to the table's screen as a server would. Every card, winner and verdict
// is the server's: it is asked afresh for each card, and keeps nothing of the play.
import { query } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { PER_TRICK } from "../../model/cards.js";
import { myself } from "../../model/me.js";
import { SEATS, sideOf } from "../../model/seats.js";
import { OFFLINE, socket } from "../../net/socket.js";

/** Clockwise from my left, as in the lessons. */
const COMPANY = ["Ralph", "Fogg", "Stuart"];
const THINKING_MS = 450;

/** @implements {Source} */
export class Attempt {
  online = true;
  /** @type {"waiting" | "choose" | "judged" | "playing" | "over"} */
  stage = "waiting";
  /** @type {Wire.Tried | undefined} */
  tried;
  /** @type {Wire.Error | undefined} */
  problem;
  /** The position, as I first saw it. @type {Wire.PlayedOn | undefined} */
  start;
  /** My side's tricks, once it has been played out. */
  took = 0;

  #position = "";
  #remember = false;
  /** @type {string[]} */
  #mine = [];
  #shown = 0;
  #seq = 0;
  #life = new AbortController();
  /** @type {Follower | undefined} */
  #follower;

  /** @param {(attempt: Attempt) => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {Follower} follower */
  follow(follower) {
    this.#follower = follower;
  }

  /** @param {string} position @param {boolean} remember whether a wrong card makes it come back */
  async begin(position, remember) {
    this.close();
    this.#life = new AbortController();
    Object.assign(this, { stage: "waiting", tried: undefined, problem: undefined });
    [this.#position, this.#remember, this.#mine] = [position, remember, []];
    redraw();
    const start = await this.#ask({ type: "play_on", position });
    if (!start) return;
    const { seat, table } = (this.start = start);
    SEATS.forEach((_, step) => {
      const other = SEATS[(SEATS.indexOf(seat) + step) % SEATS.length];
      const name = COMPANY[step - 1];
      table.seats[other] = step ? { kind: "bot", name, level: "normal" } : me();
    });
    table.settings.pace = query("pace") === "instant" ? "instant" : "normal";
    table.host = seat;
    this.#shown = table.deal?.played.length ?? 0;
    const joined = { protocol: 2, table: "", seat, waited: 0, patience: 0 };
    this.#follower?.told({ type: "joined", ...joined });
    this.#tell(structuredClone(table));
    this.#enter("choose");
  }

  /** @type {Source["send"]} */
  send(command) {
    if (command.type !== "play" || !this.start) return false;
    const choosing = this.stage === "choose";
    if (!choosing && this.stage !== "playing") return false;
    this.#mine.push(command.card);
    this.#lay({ seat: this.start.seat, card: command.card });
    void (choosing ? this.#judge(command.card) : this.playOn());
    return true;
  }

  /** @type {Source["ask"]} */
  async ask() {
    return { ...OFFLINE, code: "not_allowed" };
  }

  close() {
    this.#life.abort();
  }

  /** Up to my next turn. */
  async playOn() {
    const { signal } = this.#life;
    if (this.stage !== "playing") this.#enter("playing");
    const next = await this.#ask({ type: "play_on", position: this.#position, cards: this.#mine });
    const deal = next?.table.deal;
    if (!next || !deal) return;
    this.#closeTrick(next.winners);
    for (const play of deal.played.slice(this.#shown)) {
      this.#tell({ type: "turn", seat: play.seat });
      if (query("pace") !== "instant") await new Promise((wake) => setTimeout(wake, THINKING_MS));
      if (signal.aborted) return;
      this.#lay(play);
      this.#closeTrick(next.winners);
    }
    if (deal.turn) return this.#tell({ type: "turn", seat: next.seat, legal: deal.turn.legal });
    this.took = deal.tricks[sideOf(next.seat)];
    this.#tell({ type: "ready", seats: [] }); // it changes nothing, and shows when the cards are done
  }

  /** @param {Numbered} message @param {Sitting} sitting */
  shown(message, sitting) {
    if (message.type === "ready" && !sitting.table.deal?.hand?.length) this.#enter("over");
  }

  /** @param {string} card */
  async #judge(card) {
    this.stage = "waiting";
    const [position, remember] = [this.#position, this.#remember];
    const tried = await this.#ask({ type: "try_card", position, card, remember });
    if (!tried) return;
    this.tried = tried;
    this.#enter("judged");
  }

  /** @template {Wire.PlayOn | Wire.TryCard} C @param {C} command */
  async #ask(command) {
    const { signal } = this.#life;
    const answer = await socket.insist(command, signal);
    if (signal.aborted) return undefined;
    if (answer.type !== "error") return /** @type {AnswerTo<C>} */ (answer);
    this.problem = /** @type {Wire.Error} */ (answer);
    return void this.#enter("waiting");
  }

  /** @param {Attempt["stage"]} stage */
  #enter(stage) {
    this.stage = stage;
    this.changed(this);
    redraw();
  }

  /** @param {Wire.Play} play */
  #lay({ seat, card }) {
    const deal = this.start?.table.deal;
    this.#tell({ type: "card_played", seat, card });
    const first = this.#shown++ < PER_TRICK;
    if (first && deal?.turn_up && seat === deal.dealer) this.#tell({ type: "turn_up_taken" });
  }

  /** @param {Seat[]} winners */
  #closeTrick(winners) {
    if (this.#shown % PER_TRICK) return;
    const won = winners.slice(0, this.#shown / PER_TRICK);
    const NS = won.filter((seat) => sideOf(seat) === "NS").length;
    this.#tell({ type: "trick_won", seat: won.at(-1), tricks: { NS, EW: won.length - NS } });
  }

  /** @param {{ type: Numbered["type"], [field: string]: unknown }} message */
  #tell(message) {
    this.#follower?.told(/** @type {Numbered} */ ({ ...message, seq: ++this.#seq }));
  }
}

/** @returns {Player} */
const me = () => ({ ...myself(), kind: "human", status: "present" });
