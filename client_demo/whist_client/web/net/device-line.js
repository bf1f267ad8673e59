// In place of a WebSocket: a line to the server on this device. It is open at once, and what is
// sent waits in the port until the server has started.
import { load } from "../lib/load.js";

export class DeviceLine {
  readyState = WebSocket.OPEN;
  /** @type {((event: { data: string }) => void) | null} */
  onmessage = null;
  /** @type {unknown} */
  onopen = null;
  /** @type {unknown} */
  onclose = null;
  #port;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = (event) => this.onmessage?.(event);
    void load(import("./device-server.js")).then((server) => server?.connect(port2));
  }

  /** A bot's search keeps the worker from answering a ping, and this line can't be lost. @param {string} frame */
  send(frame) {
    if (frame !== '{"type":"ping"}') return this.#port.postMessage(frame);
    setTimeout(() => this.onmessage?.({ data: '[{"type":"pong"}]' }));
  }

  close() {
    this.#port.postMessage(null);
  }
}
