// The server on this device. The page sends a `Start`, and then a message port for each connection.
// A port carries the frames that a WebSocket would, and null to close.
import { PieceCache } from "../lib/pieces.js";
import { openRows } from "../lib/rows.js";
import { COMPILED, compileLoaded, openDevice, startPython } from "./python.js";

/** @typedef {{ root: string, version: string, parts: import("../lib/pieces.js").Part[], outbox: boolean }} Start */
/** @typedef {"failed" | "saved" | "unsaved"} News */

/** So that the first cards come first. */
const COMPILE_AFTER_MS = 2000;

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @param {Start} order */
async function start({ root, version, parts, outbox }) {
  const cache = new PieceCache(root);
  const named = parts.flatMap(({ files }) => Object.entries(files));
  const madeAs = COMPILED.map((name) => `${version}-${name}`);
  const made = await Promise.all(madeAs.map((name) => cache.made(name)));
  const isCompiled = made.every(Boolean);
  const needed = named.filter(([name]) => !(isCompiled && COMPILED.includes(name)));
  const files = new Map(needed.map(([name, pieces]) => [name, cache.read(pieces)]));
  made.forEach((file, n) => isCompiled && file && files.set(COMPILED[n], file.arrayBuffer()));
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
  async function compile() {
    const compiled = await compileLoaded(pyodide);
    await Promise.all(madeAs.map((name, n) => cache.keepMade(name, compiled[n])));
  }
  if (!isCompiled) setTimeout(() => compile().catch(console.warn), COMPILE_AFTER_MS);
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
