// The server on this device. The page sends a `Start`, and then a message port for each connection.
// A port carries the frames that a WebSocket would, and null to close.
import { PieceCache } from "../lib/pieces.js";
import { openRows } from "../lib/rows.js";
import { openDevice, startPython } from "./python.js";

/** @typedef {{ root: string, parts: import("../lib/pieces.js").Part[], outbox: boolean }} Start */
/** @typedef {"ready" | "failed" | "saved" | "unsaved"} News */

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @param {Start} order */
async function start({ root, parts, outbox }) {
  const cache = new PieceCache(root);
  const named = parts.flatMap(({ files }) => Object.entries(files));
  const files = new Map(named.map(([name, pieces]) => [name, cache.read(pieces)]));
  /** @param {string} name @param {string} type */
  const blobOf = async (name, type) => new Blob([(await files.get(name)) ?? ""], { type });
  // Pyodide fetches its own files, and is answered from the pieces.
  self.fetch = async (address) =>
    new Response(await blobOf(String(address).replace(root, ""), "application/wasm"));
  const pyodide = await startPython(
    files,
    root,
    async (name) => import(URL.createObjectURL(await blobOf(name, "text/javascript"))),
  );
  const rows = await openRows(root);
  let saving = true;
  /** @param {Array<[string, Uint8Array?]>} changes */
  async function save(changes) {
    const [{ status }] = await Promise.allSettled([rows.write(changes)]);
    const saved = status === "fulfilled";
    if (saved !== saving) tell(saved ? "saved" : "unsaved");
    return (saving = saved);
  }
  const levels = parts.flatMap(({ levels }) => levels);
  const device = openDevice(pyodide, await rows.read(), save, levels);
  if (outbox) device.keep_deals_for_the_server();
  await device.start();
  tell("ready");
  return device;
}

addEventListener(
  "message",
  ({ data }) => {
    const starting = start(data);
    starting.catch((error) => (console.error(error), tell("failed")));
    addEventListener("message", async ({ ports: [port] }) => {
      const session = (await starting).connect((/** @type {string} */ f) => port.postMessage(f));
      port.onmessage = ({ data: frame }) => {
        if (frame !== null) return session.receive(frame);
        session.close();
        port.close();
      };
    });
  },
  { once: true },
);
