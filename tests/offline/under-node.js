// Runs the worker's Python under Node, from a folder of the kit's files. It reads steps as JSON:
// each has a command, and how many messages have come once it has had its effect.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openDevice, startPython } from "#web/workers/python.js";

const [folder, seed] = process.argv.slice(2);
const names = readdirSync(folder);
const bytesOf = async (name) => new Uint8Array(readFileSync(join(folder, name))).buffer;
const files = new Map(names.map((name) => [name, bytesOf(name)]));
const importModule = (name) => import(pathToFileURL(join(folder, name)));
const pyodide = await startPython(files, folder, importModule);

const rows = new Map();
async function save(changes) {
  for (const [key, value] of changes) void (value ? rows.set(key, value) : rows.delete(key));
  return true;
}
const rng = pyodide.pyimport("random").Random(Number(seed));
const device = openDevice(pyodide, rows, save, ["easy", "normal", "hard"], rng);
await device.start();

const heard = [];
let news = () => {};
const session = device.connect((frame) => (heard.push(...JSON.parse(frame)), news()));
for (const [command, count] of JSON.parse(readFileSync(0, "utf8"))) {
  session.receive(JSON.stringify(command));
  while (heard.length < count) await new Promise((resume) => (news = resume));
}
writeFileSync(join(folder, "heard.json"), JSON.stringify(heard));
process.exit();
