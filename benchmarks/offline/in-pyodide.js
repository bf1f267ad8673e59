// Runs in_pyodide.py on a folder of the kit's files, and times it by this thread's CPU.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startPython } from "#web/workers/python.js";

const folder = process.argv[2];
const bytesOf = async (name) => new Uint8Array(readFileSync(join(folder, name))).buffer;
const files = new Map(readdirSync(folder).map((name) => [name, bytesOf(name)]));
const importModule = (name) => import(pathToFileURL(join(folder, name)));
const pyodide = await startPython(files, folder, importModule);
pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
console.log(pyodide.globals.get("measure")(() => process.threadCpuUsage().user / 1e6));
