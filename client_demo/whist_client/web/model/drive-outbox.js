// The results and totals that an organiser has typed. Each waits on this device until the server
// has it, through a lost signal or a closed page, and is sent so that a repeat changes nothing.
import { recall, store } from "../lib/storage.js";
import { OFFLINE, PASSING } from "../net/socket.js";

/**
 * @typedef {Wire.HallResult | Wire.CardTotal} Score
 * @typedef {{ id: string, code: string, score: Score, sent?: boolean, refused?: Wire.Error }} Letter
 */

const RETRY_MS = 2000;

/** @param {Score} score */
const subjectOf = (score) =>
  score.type === "card_total" ? score.entrant : `${score.round}/${score.number}`;

/** Read afresh each time, since another tab shares it. */
const everyLetter = () => recall("outbox", /** @type {Letter[]} */ ([]));

export class Outbox {
  #sending = false;
  #code;
  #ask;
  #changed;

  /**
   * @param {string} code the drive's
   * @param {(score: Score) => Promise<{ type: string }>} ask
   * @param {(letter: Letter) => void} changed it has arrived, or was refused
   */
  constructor(code, ask, changed) {
    this.#code = code;
    this.#ask = ask;
    this.#changed = changed;
  }

  get letters() {
    return everyLetter().filter(({ code }) => code === this.#code);
  }

  /** The last that is waiting for a table, as "round/number", or for a card. @param {string} subject */
  waitingFor(subject) {
    const waiting = this.letters.filter(({ refused }) => !refused);
    return waiting.filter(({ score }) => subjectOf(score) === subject).at(-1);
  }

  /** @param {Score} score */
  post(score) {
    const earlier = this.waitingFor(subjectOf(score));
    if (score.type === "hall_result" && earlier?.score.type === "hall_result") {
      // One that has left this device may have arrived, so it can only be corrected.
      score.replaces = earlier.sent ? earlier.score.tricks : earlier.score.replaces;
    }
    if (earlier && !earlier.sent) this.drop(earlier);
    const id = `${Date.now()}-${Math.random()}`;
    store("outbox", [...everyLetter(), { id, code: this.#code, score }]);
    void this.send();
  }

  /** @param {Letter} letter */
  drop({ id }) {
    const others = everyLetter().filter((each) => each.id !== id);
    store("outbox", others);
  }

  /** In order, until one can't go. */
  async send() {
    const letter = this.letters.find(({ refused }) => !refused);
    if (this.#sending || !letter) return;
    this.#sending = true;
    const asking = this.#ask(letter.score);
    const wasOffline = (await Promise.race([asking, null])) === OFFLINE;
    if (!wasOffline) this.#amend(letter, { sent: true });
    const answer = await asking;
    this.#sending = false;
    const refused = answer.type === "error" ? /** @type {Wire.Error} */ (answer) : undefined;
    if (refused === OFFLINE) return;
    if (refused && PASSING.includes(refused.code))
      return void setTimeout(() => this.send(), RETRY_MS);
    if (refused) this.#amend(letter, { refused });
    else this.drop(letter);
    this.#changed({ ...letter, refused });
    await this.send();
  }

  /** @param {Letter} letter @param {Partial<Letter>} changes */
  #amend({ id }, changes) {
    const all = everyLetter().map((each) => (each.id === id ? { ...each, ...changes } : each));
    store("outbox", all);
  }
}
