// One WebSocket that notices its own loss and mends itself. Nothing is ever queued for later:
// a command that can't be sent now is not sent, so no card is played by surprise.
import { ROOT } from "../core/address.js";
import { showTrouble } from "../core/notices.js";
import { t } from "../core/words.js";

const QUIET_MS = 2500; // silence after which we ping
const ANSWER_MS = 3500;
const WAKING_MS = 1500; // a phone that has slept has most likely lost its socket
const OPENING_MS = 8000;
const RETRY_MS = [0, 300, 700, 1500, 2500];

/** @type {Wire.Error} */
export const OFFLINE = { type: "error", code: "offline", message: "No connection." };

/**
 * @typedef {object} Listener
 * @property {() => void} opened after every reconnection too
 * @property {(message: Wire.ServerMessage) => void} [heard] all but the answers to `ask`
 * @property {() => void} [lost]
 */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #timer = 0;
  #failures = 0;
  #blocked = 0;
  #lastId = 0;
  #life = new AbortController();
  /** @type {Map<unknown, { fits(message: any): boolean, settle(message: any): void }>} */
  #questions = new Map();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const { signal } = this.#life;
    const wake = () => this.#wake();
    document.addEventListener("visibilitychange", wake, { signal });
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, wake, { signal });
    this.#connect();
  }

  /** @param {Wire.ClientFrame} command @returns {boolean} whether it went */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  /**
   * Sends a question. Only errors carry its id, so an answer is known by its type and fields.
   * @template {Wire.ServerMessage["type"]} Type
   * @param {Wire.ClientFrame} command
   * @param {{ type: Type } & Record<string, unknown>} wanted
   * @returns {Promise<MessageOf<Type> | Wire.Error>}
   */
  ask(command, wanted) {
    const id = ++this.#lastId;
    if (!this.send({ ...command, id })) return Promise.resolve(OFFLINE);
    /** @param {any} message */
    const fits = (message) =>
      message.type === "error"
        ? message.id === id
        : Object.entries(wanted).every(([field, value]) => message[field] === value);
    return new Promise((settle) => this.#questions.set(id, { fits, settle }));
  }

  /** Gives this socket up and tries another, a little later each time. */
  retry() {
    this.#hangUp();
    this.#listener.lost?.();
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The spread keeps a restarted server from meeting all its players in one instant.
    this.#after(delay * (1 + Math.random() / 2), () => this.#connect());
  }

  /** The listener has got what it connected for, so the trouble is over. */
  settled() {
    this.#failures = 0;
    showTrouble("");
  }

  close() {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#hangUp();
    showTrouble("");
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`${ROOT.replace(/^http/, "ws")}ws`));
    let opened = false;
    const fail = () => {
      this.retry();
      if (!opened) void this.#diagnose();
    };
    socket.onopen = () => {
      opened = true;
      this.#blocked = 0;
      this.#listen();
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#listen();
      for (const message of JSON.parse(data)) if (socket === this.#socket) this.#hear(message);
    };
    socket.onclose = fail;
    this.#after(OPENING_MS, fail);
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    for (const [id, question] of this.#questions) {
      if (!question.fits(message)) continue;
      this.#questions.delete(id);
      return question.settle(message);
    }
    this.#listener.heard?.(message);
  }

  #listen() {
    this.#after(QUIET_MS, () => this.#probe(ANSWER_MS));
  }

  /** @param {number} patience */
  #probe(patience) {
    this.send({ type: "ping" });
    this.#after(patience, () => this.retry());
  }

  #wake() {
    if (document.hidden) return;
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#probe(WAKING_MS);
  }

  /** A page can't see why a socket failed. If plain requests keep working, a proxy is at fault. */
  async #diagnose() {
    if (this.#blocked < 2) showTrouble(t("link.lost"));
    const health = await fetch(`${ROOT}healthz`, { cache: "no-store" }).catch(() => null);
    if (this.#life.signal.aborted || this.#socket?.readyState === WebSocket.OPEN) return;
    this.#blocked = health?.ok ? this.#blocked + 1 : 0;
    showTrouble(t(this.#blocked < 2 ? "link.lost" : "link.blocked"));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = undefined;
    for (const question of this.#questions.values()) question.settle(OFFLINE);
    this.#questions.clear();
  }

  /** There is only ever one thing to wait for. @param {number} ms @param {() => void} then */
  #after(ms, then) {
    clearTimeout(this.#timer);
    if (!this.#life.signal.aborted) this.#timer = setTimeout(then, ms);
  }
}
