// Being at one table: gets in, and after every lost connection gets back to the same seat.
import { showTrouble } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { refusal } from "../lib/words.js";
import { OFFLINE, PASSING, socket } from "./socket.js";

/** @typedef {Wire.Create | Wire.FindTable | Wire.Join | Wire.CutIn | Wire.GoToClubTable | Wire.Resume | Wire.Watch | Wire.Knock} Entry */

/** @implements {Source} */
export class Session {
  /** Whether commands reach the table now. */
  online = false;
  /** Whether the server has the entry, and has not answered it yet. */
  entering = false;
  /** Whom the server has asked to answer a `knock`. @type {Wire.Knocking | undefined} */
  asked;
  #admitted = false;
  #seq = 0;
  #life = new AbortController();
  /** @type {Follower | undefined} */
  #follower;

  /** @param {Entry} entry it becomes a `resume` or a `watch` once we are in */
  constructor(entry) {
    /** @type {Entry} */
    this.entry = entry;
  }

  /** The table's code; empty while it is still to be created. */
  get code() {
    return "table" in this.entry ? this.entry.table : "";
  }

  /** Starts, or hands over to another follower. @param {Follower} follower */
  follow(follower) {
    const first = !this.#follower;
    this.#follower = follower;
    if (!first) return;
    const opened = () => {
      const command = { ...this.entry, id: "entry" };
      this.entering = socket.send(command);
    };
    const lost = () => {
      this.online = this.entering = false;
      this.#follower?.lost();
    };
    socket.listen({ opened, lost, heard: (message) => this.#hear(message) }, this.#life.signal);
  }

  /** Tells the new follower what made the old one hand over. @param {Told} message */
  retell(message) {
    this.#follower?.told(message);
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
    const there = this.online || this.entering;
    this.online = this.entering = false;
    this.#life.abort();
    if (there) socket.redial();
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    if (message.type === "joined") {
      const { table, token } = message;
      this.entry = token ? { type: "resume", table, token } : { type: "watch", table };
      this.#admitted = this.online = true;
      this.entering = false;
    } else if (message.type === "knocking") {
      this.asked = message;
      return redraw();
    } else if (message.type === "left") {
      return this.#end(message);
    } else if (message.type === "error") {
      if (message.id === "entry") return this.#turnedAway(message);
      return this.#follower?.refused(message);
    } else if ("seq" in message) {
      // After a gap only a fresh snapshot can be trusted.
      if (message.type !== "snapshot" && message.seq !== this.#seq + 1) return socket.retry();
      this.#seq = message.seq;
    }
    if (this.online && message.type !== "pong") this.#follower?.told(message);
  }

  /** @param {Wire.Error} error */
  #turnedAway(error) {
    const returning = this.#admitted || this.entry.type === "resume";
    if (!returning || !PASSING.includes(error.code)) return this.#end(error);
    socket.retry();
    showTrouble(refusal(error));
  }

  /** @param {Wire.Error | Wire.Left} why */
  #end(why) {
    this.online = this.entering = false;
    this.#life.abort();
    this.#follower?.ended(why);
  }
}
