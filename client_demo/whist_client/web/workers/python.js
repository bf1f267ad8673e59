// Starts Pyodide from its files' bytes, with our Python in it. The tests run this under Node too.

const PACKAGES = "/whist";

/**
 * @param {Map<string, Promise<ArrayBuffer>>} files by name
 * @param {string} indexURL where Pyodide is to look for its own
 * @param {(name: string) => Promise<any>} importModule
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(files, indexURL, importModule) {
  const file = (/** @type {string} */ name) =>
    /** @type {Promise<ArrayBuffer>} */ (files.get(name));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(importModule),
  );
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule,
    lockFileContents: new TextDecoder().decode(await file("pyodide-lock.json")),
    env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const name of files.keys()) {
    if (!/\.whl$|^whist-/.test(name)) continue;
    pyodide.unpackArchive(await file(name), "zip", { extractDir: PACKAGES });
  }
  files.clear();
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}

/**
 * @param {any} pyodide
 * @param {Map<string, Uint8Array>} rows
 * @param {(changes: Array<[string, Uint8Array?]>) => Promise<boolean>} save
 * @param {string[]} levels
 * @param {unknown} [rng]
 * @returns {any} a `whist_server.device.Device`
 */
export function openDevice(pyodide, rows, save, levels, rng) {
  const saveRows = (/** @type {any} */ changes) =>
    save([...changes.toJs({ dict_converter: (/** @type {any} */ items) => new Map(items) })]);
  const { Device } = pyodide.pyimport("whist_server.device");
  return Device(pyodide.toPy(rows), saveRows, pyodide.toPy(levels), rng);
}

/** The files that make the next start quick, if they are given in place of any others. */
export const COMPILED = ["python_stdlib.zip", "whist-bytecode.zip"];

/** @param {any} pyodide @returns {Promise<Uint8Array<ArrayBuffer>[]>} in the order of `COMPILED` */
export async function compileLoaded(pyodide) {
  const both = await pyodide.pyimport("whist_server.device.bytecode").compile_loaded(PACKAGES);
  const copies = both.toJs();
  both.destroy();
  return copies;
}
