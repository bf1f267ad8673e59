// The page's one WebSocket. It outlives screens and, while anybody listens, notices its own loss and
// mends itself. Nothing is queued for later, so no card is played by surprise.
import { onDevice } from "../lib/device.js";
import { ROOT } from "../lib/navigate.js";
import { showTrouble } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { DeviceLine } from "./device-line.js";

const QUIET_MS = 2500; // silence after which we ping
const ANSWER_MS = 3500;
const WAKING_MS = 1500; // a phone that has slept has most likely lost its socket
const OPENING_MS = 8000;
const RETRY_MS = [0, 300, 700, 1000, 1500];

/** Codes of errors that may pass if we try again. */
export const PASSING = ["unavailable", "rate_limited"];

/** @type {Wire.Error} */
export const OFFLINE = { type: "error", code: "offline", message: "No connection." };

/**
 * @typedef {object} Listener
 * @property {() => void} [opened] now if it is open, and after every reconnection
 * @property {(message: Wire.ServerMessage) => void} [heard] all but the answers to `ask`
 * @property {() => void} [lost]
 */

/** @returns {WebSocket | DeviceLine} */
const newLine = () =>
  onDevice ? new DeviceLine() : new WebSocket(`${ROOT.replace(/^http/, "ws")}ws`);

class Socket {
  online = false;
  /** Hears how often in a row the server has not been reached: 0 once it is. @type {(failures: number) => void} */
  onChange = () => {};
  /** Sees every message. @type {((way: "sent" | "received", message: { type: string }) => void) | undefined} */
  tap;
  /** @type {WebSocket | DeviceLine | undefined} */
  #line;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {Map<unknown, (answer: any) => void>} */
  #questions = new Map();
  #lastId = 0;
  #timer = 0;
  #failures = 0;
  /** How often in a row the server has answered a plain request and then refused the socket. */
  #blocked = 0;
  #tries = 0;
  /** @type {() => void} */
  #greet = () => {};
  /** @type {(news: Wire.SignedOut) => void} */
  #signedOut = () => {};

  constructor() {
    const wake = () => this.#wake();
    document.addEventListener("visibilitychange", wake);
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, wake);
  }

  /**
   * Takes over the socket that boot.js opened.
   * @param {() => void} greet sends the first words on every connection. Commands take effect in
   *   order, so none waits for the answer.
   * @param {(news: Wire.SignedOut) => void} signedOut
   */
  start(greet, signedOut) {
    this.#greet = greet;
    this.#signedOut = signedOut;
    const early = window.earlySocket;
    if (onDevice) early?.close();
    this.#dial(early && early.readyState <= WebSocket.OPEN ? early : undefined);
  }

  /** @param {Listener} listener @param {AbortSignal} signal ends the listening */
  listen(listener, signal) {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => {
      this.#listeners.delete(listener);
      if (!this.#listeners.size) showTrouble("");
    });
    if (this.online) {
      this.#heedSilence();
      listener.opened?.();
    } else if (!this.#line && this.#listeners.size === 1) {
      this.#reconnect();
    }
  }

  /** @param {Wire.ClientFrame} command @returns {boolean} whether it went */
  send(command) {
    if (!this.online) return false;
    this.tap?.("sent", command);
    this.#line?.send(JSON.stringify(command));
    return true;
  }

  /**
   * Sends a question now or never.
   * @template {Wire.ClientFrame} Command
   * @param {Command} command
   * @returns {Promise<AnswerTo<Command> | Wire.Error>} OFFLINE if the connection is or gets lost
   */
  ask(command) {
    const id = ++this.#lastId;
    if (!this.send({ ...command, id })) return Promise.resolve(OFFLINE);
    if (!this.#listeners.size) this.#heedSilence();
    return new Promise((settle) => this.#questions.set(id, settle));
  }

  /**
   * Asks once there is a connection, and again after a loss: for questions that change nothing.
   * @template {Wire.ClientFrame} Command
   * @param {Command} command
   * @param {AbortSignal} signal after which the promise never settles
   * @returns {Promise<AnswerTo<Command> | Wire.Error>}
   */
  insist(command, signal) {
    const asking = new AbortController();
    signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    return new Promise((settle) => {
      const opened = async () => {
        const answer = await this.ask(command);
        if (answer === OFFLINE || signal.aborted) return;
        asking.abort();
        settle(answer);
      };
      if (!signal.aborted) this.listen({ opened }, asking.signal);
    });
  }

  /** Starts afresh at no table: the only way to get up from one and keep the seat. */
  redial() {
    this.#hangUp();
    this.#dial();
  }

  /** Gives this connection up and tries another, a little later each time. */
  retry() {
    this.#hangUp();
    if (!this.#listeners.size) return;
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The spread keeps a restarted server from meeting all its players in one instant.
    this.#after(delay * (1 + Math.random() / 2), () => this.#reconnect());
  }

  /**
   * Firefox makes each WebSocket that fails delay the next, by up to a minute. So after a failure
   * we dial only once a plain request gets through.
   */
  async #reconnect() {
    if (this.#failures < 2 || onDevice) return this.#dial();
    clearTimeout(this.#timer);
    const attempt = ++this.#tries;
    const signal = AbortSignal.timeout(ANSWER_MS);
    const health = await fetch(`${ROOT}healthz`, { cache: "no-store", signal }).catch(() => null);
    if (attempt !== this.#tries) return;
    // 503 is our server with its store down. A timeout may be only a dead connection kept alive.
    const worthTrying = health?.ok || health?.status === 503 || signal.aborted;
    if (worthTrying) return this.#dial(undefined, health?.ok);
    this.#blocked = 0;
    this.#fail();
  }

  #dial(line = newLine(), serverIsUp = false) {
    this.#tries += 1;
    this.#line = line;
    line.onopen = () => this.#open();
    line.onmessage = (/** @type {{ data: string }} */ { data }) => {
      this.#heedSilence();
      for (const message of JSON.parse(data)) if (line === this.#line) this.#hear(message);
    };
    line.onclose = () => {
      if (serverIsUp && !this.online) this.#blocked += 1;
      this.#fail();
    };
    if (line.readyState === WebSocket.OPEN) this.#open();
    else this.#after(OPENING_MS, () => this.#fail());
  }

  #open() {
    this.online = true;
    this.#blocked = 0;
    showTrouble("");
    this.#heedSilence();
    this.#greet();
    for (const listener of [...this.#listeners]) listener.opened?.();
    this.onChange(0);
  }

  #fail() {
    if (this.#listeners.size) showTrouble(t(this.#blocked < 2 ? "link.lost" : "link.blocked"));
    this.retry();
    if (this.#listeners.size) this.onChange(this.#failures);
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    this.tap?.("received", message);
    if (message.type === "signed_out") return this.#signedOut(message);
    if (!["error", "pong", "me"].includes(message.type)) this.#failures = 0;
    const id = "id" in message ? message.id : null;
    const settle = this.#questions.get(id);
    this.#questions.delete(id);
    if (settle) settle(message);
    else for (const listener of [...this.#listeners]) listener.heard?.(message);
  }

  #heedSilence() {
    this.#after(QUIET_MS, () => this.#probe(ANSWER_MS));
  }

  /** @param {number} patience */
  #probe(patience) {
    if (!this.#listeners.size && !this.#questions.size) return;
    this.send({ type: "ping" });
    this.#after(patience, () => this.#fail());
  }

  #wake() {
    if (document.hidden) return;
    if (this.online) this.#probe(WAKING_MS);
    else if (!this.#line && this.#listeners.size) void this.#reconnect();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const handlers = { onopen: null, onmessage: null, onclose: null };
    if (this.#line) Object.assign(this.#line, handlers).close();
    this.#line = undefined;
    const wasOnline = this.online;
    this.online = false;
    for (const settle of this.#questions.values()) settle(OFFLINE);
    this.#questions.clear();
    if (wasOnline) for (const listener of [...this.#listeners]) listener.lost?.();
  }

  /** There is only ever one thing to wait for. @param {number} ms @param {() => unknown} then */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}

export const socket = new Socket();
