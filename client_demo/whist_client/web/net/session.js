// Being at one table: gets in, and after every lost connection gets back to the same seat.
import { showTrouble } from "../core/notices.js";
import { refusal, t } from "../core/words.js";
import { Link } from "./link.js";

/** @typedef {Wire.Create | Wire.Join | Wire.Resume | Wire.Watch} Entry */

/**
 * @typedef {object} Listener
 * @property {(message: Wire.Joined | Numbered) => void} told in the table's order
 * @property {(error: Wire.Error) => void} refused a command was; the session goes on
 * @property {(why: Wire.Error | Wire.Left) => void} ended
 * @property {() => void} lost
 */

const PASSING = ["unavailable", "rate_limited"];

export class Session {
  /** Whether commands reach the table now. */
  online = false;
  /** @type {Entry} */
  #entry;
  #listener;
  #seq = 0;
  #admitted = false;

  /** @param {Entry} entry @param {Listener} listener */
  constructor(entry, listener) {
    this.#entry = entry;
    this.#listener = listener;
    /** @type {Link} */
    this.link = new Link({
      opened: () => this.link.send({ ...this.#entry, id: "entry" }),
      heard: (message) => this.#hear(message),
      lost: () => {
        if (this.online) showTrouble(t("link.lost"));
        this.online = false;
        listener.lost();
      },
    });
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    if (message.type === "joined") {
      const { table, token } = message;
      this.#entry = token ? { type: "resume", table, token } : { type: "watch", table };
      this.#admitted = this.online = true;
      this.link.settled();
      this.#listener.told(message);
    } else if (message.type === "left") {
      this.#end(message);
    } else if (message.type === "error") {
      if (message.id === "entry") this.#turnedAway(message);
      else this.#listener.refused(message);
    } else if ("seq" in message) {
      // After a gap only a fresh snapshot can be trusted.
      if (message.type !== "snapshot" && message.seq !== this.#seq + 1) return this.link.retry();
      this.#seq = message.seq;
      this.#listener.told(message);
    }
  }

  /** @param {Wire.Error} error */
  #turnedAway(error) {
    const returning = this.#admitted || this.#entry.type === "resume";
    if (!returning || !PASSING.includes(error.code)) return this.#end(error);
    this.link.retry();
    showTrouble(refusal(error));
  }

  /** @param {Wire.Error | Wire.Left} why */
  #end(why) {
    this.online = false;
    this.link.close();
    this.#listener.ended(why);
  }
}
