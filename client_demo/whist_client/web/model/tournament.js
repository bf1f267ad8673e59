// Following a drive or a challenge: its latest word, entering it, and being taken to its tables.
// After every lost connection it finds its own way back.
import { ROOT } from "../lib/navigate.js";
import { showTrouble, toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { refusal } from "../lib/words.js";
import { OFFLINE, PASSING, socket } from "../net/socket.js";
import { myName } from "./me.js";

const LINES_KEPT = 20;
const STILL_FOLLOWING = ["left", "removed", "drive_ended"];

/**
 * @typedef {object} Wishes
 * @property {boolean} [whole] a large drive's tables and standings are not cut down
 * @property {boolean} [looking] never takes my seat, as on a hall's screen
 * @property {() => Pace} [pace] of my table in a challenge
 * @property {(now: Wire.Tournament, before: Wire.Tournament | null) => void} [changed]
 * @property {(table: (Source & { code: string }) | null) => void} [seated] at each new table, and with null at none
 */

/** @param {"drive" | "challenge"} format @param {string} code */
export const tournamentAddress = (format, code) =>
  `${ROOT}${format === "drive" ? "d" : "c"}/${encodeURIComponent(code)}`;

export class Following {
  /** @type {Wire.Tournament | null} */
  now = null;
  /** When `now` came, by `performance.now()`. */
  heardAt = 0;
  /** @type {Wire.Progress | null} */
  progress = null;
  /** Why it can't be followed, or no longer. @type {Wire.Error | Wire.Left | null} */
  trouble = null;

  #code;
  #wishes;
  #life = new AbortController();
  /** Whether this connection has asked to be taken to my tables. */
  #entered = false;
  /** @type {Table | null} */
  #table = null;
  /** Not `socket.ask`, whose answer could be taken in after newer news. @type {Map<unknown, (answer: any) => void>} */
  #questions = new Map();
  #asked = 0;

  /** @param {string} code or "daily" @param {Wishes} [wishes] */
  constructor(code, wishes = {}) {
    this.#code = code;
    this.#wishes = wishes;
    const opened = () => void this.follow();
    const heard = (/** @type {Wire.ServerMessage} */ message) => this.#hear(message);
    socket.listen({ opened, heard, lost: () => this.#lose() }, this.#life.signal);
  }

  /** My row in the standings. */
  get mine() {
    return this.now?.standings.find(({ id }) => id === this.now?.you);
  }

  /** Asks for it afresh, as is done by itself on every connection. */
  async follow(whole = this.#wishes.whole) {
    const answer = await this.ask({ type: "follow", tournament: this.#code, whole });
    if (answer.type !== "error" || answer === OFFLINE) return;
    if (this.now && PASSING.includes(answer.code)) return this.#tryAgain(answer);
    this.#end(answer);
  }

  /** Takes a place. Whoever has one is led back to it unasked. @param {Partial<Wire.Enter>} [wishes] */
  async enter(wishes) {
    const answer = await this.tryToEnter(wishes);
    if (answer.type === "error") toast(refusal(answer));
    return answer.type !== "error";
  }

  /**
   * Sends it now or never. An answer that is this tournament is taken in first.
   * @template {Wire.ClientFrame} Command
   * @param {Command} command
   * @returns {Promise<AnswerTo<Command> | Wire.Tournament | Wire.Error>}
   */
  ask(command) {
    const id = `following-${++this.#asked}`;
    if (!socket.send({ ...command, id })) return Promise.resolve(OFFLINE);
    return new Promise((settle) => this.#questions.set(id, settle));
  }

  /** The same, but a refusal is shown. @param {Wire.ClientFrame} command @returns {Promise<boolean>} whether it was done */
  async give(command) {
    const answer = /** @type {Wire.ServerMessage} */ (await this.ask(command));
    if (answer.type === "error") toast(refusal(answer));
    redraw();
    return answer.type !== "error";
  }

  /** My place is kept. */
  close() {
    this.#life.abort();
    if (socket.online) socket.redial();
  }

  /** As `enter`, but a refusal is the caller's to show. @param {Partial<Wire.Enter>} [wishes] */
  async tryToEnter(wishes) {
    this.#entered = true;
    const mine = { name: myName(), pace: this.#wishes.pace?.() };
    const answer = await this.ask({ type: "enter", tournament: this.#code, ...mine, ...wishes });
    if (answer.type === "error") this.#entered = false;
    else if (!this.#table?.online) this.#sitAt(null);
    return answer;
  }

  async #comeBack() {
    const answer = await this.tryToEnter();
    if (answer.type !== "error" || answer === OFFLINE || answer.reason === "removed") return;
    if (PASSING.includes(answer.code)) this.#tryAgain(answer);
    else this.#end(answer);
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    const id = "id" in message ? message.id : null;
    const settle = this.#questions.get(id);
    this.#questions.delete(id);
    settle?.(message);
    if (message.type === "tournament") return this.#takeIn(message);
    if (message.type === "drive_chat") return this.#takeLine(message.line);
    if (settle || message.type === "pong") return;
    if (message.type === "progress") {
      this.progress = message;
      return redraw();
    }
    if (message.type === "left") {
      return STILL_FOLLOWING.includes(message.reason) ? this.#sitAt(null) : this.#end(message);
    }
    if (message.type === "joined" && message.table !== this.#table?.code) {
      const repace = this.#wishes.pace && (() => void this.#comeBack());
      this.#sitAt(new Table(message.table, repace));
    }
    this.#table?.hear(message);
  }

  /** @param {Wire.Tournament} now */
  #takeIn(now) {
    const before = this.now;
    if (before && now.code !== before.code) return; // a rematch, which has an address of its own
    this.#code = now.code; // a daily that was begun is the one to come back to after midnight
    Object.assign(this, { now, heardAt: performance.now(), trouble: null });
    const placed = now.you && (now.format !== "drive" || (this.mine && !this.mine.gone));
    if (!this.#entered) {
      if (placed && now.phase !== "finished" && !this.#wishes.looking) void this.#comeBack();
      else this.#sitAt(null);
    }
    this.#wishes.changed?.(now, before);
    redraw();
  }

  /** @param {Wire.DriveRemark} line */
  #takeLine(line) {
    const before = this.now;
    if (!before?.drive || line.number <= (before.drive.talk.at(-1)?.number ?? 0)) return;
    const talk = [...before.drive.talk, line].slice(-LINES_KEPT);
    this.now = { ...before, drive: { ...before.drive, talk } };
    this.#wishes.changed?.(this.now, before);
    redraw();
  }

  /** @param {Table | null} table */
  #sitAt(table) {
    if (table === this.#table) return;
    if (this.#table) this.#table.online = false;
    this.#table = table;
    this.#wishes.seated?.(table);
    redraw();
  }

  #lose() {
    this.#entered = false;
    for (const settle of this.#questions.values()) settle(OFFLINE);
    this.#questions.clear();
    this.#table?.lose();
  }

  /** @param {Wire.Error} error */
  #tryAgain(error) {
    socket.retry();
    showTrouble(refusal(error));
  }

  /** @param {Wire.Error | Wire.Left} why */
  #end(why) {
    this.trouble = why;
    this.#entered = false;
    this.#sitAt(null);
    redraw();
  }
}

/** One table to which a tournament has taken me. @implements {Source} */
class Table {
  online = false;
  #seq = 0;
  /** @type {Follower | undefined} */
  #follower;
  /** What it has told before anybody followed it. @type {Told[] | null} */
  #early = [];

  /** @param {string} code @param {() => void} [repace] */
  constructor(code, repace) {
    this.code = code;
    this.repace = repace;
  }

  /** @param {Follower} follower */
  follow(follower) {
    this.#follower = follower;
    for (const message of this.#early ?? []) follower.told(message);
    this.#early = null;
  }

  /** @type {Source["send"]} */
  send(command) {
    return this.online && socket.send(command);
  }

  /** @type {Source["ask"]} */
  ask(command, signal) {
    if (signal) return socket.insist(command, signal);
    return this.online ? socket.ask(command) : Promise.resolve(OFFLINE);
  }

  close() {
    this.#follower = undefined;
  }

  lose() {
    this.online = false;
    this.#follower?.lost();
  }

  /** @param {Exclude<Wire.ServerMessage, Wire.Left | Wire.Pong>} message */
  hear(message) {
    if (message.type === "error") return this.#follower?.refused(message);
    if (message.type === "joined") {
      this.online = true;
      // The way back is through the tournament, so the seat's token is not to be kept.
      return this.#tell({ ...message, token: undefined });
    }
    if ("seq" in message) {
      // After a gap only a fresh snapshot can be trusted.
      if (message.type !== "snapshot" && message.seq !== this.#seq + 1) return socket.retry();
      this.#seq = message.seq;
    }
    if (this.online) this.#tell(message);
  }

  /** @param {Told} message */
  #tell(message) {
    if (this.#early) this.#early.push(message);
    else this.#follower?.told(message);
  }
}
