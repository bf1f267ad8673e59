// Builds the page from web/ into static/, or into the folder given. With --check it writes
// nothing, and fails if that folder is not what the source builds to.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const CLIENT = fileURLToPath(new URL("../client_demo/whist_client", import.meta.url));
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: "boolean" }, source: { type: "string", default: join(CLIENT, "web") } },
});
const SOURCE = resolve(options.source);
const TARGET = resolve(positionals[0] ?? join(CLIENT, "static"));

/** The files of lang/ that the first card needs. All the others are fetched later, as one. */
const FIRST_WORDS = ["core", "errors", "games", "home", "table"];
const COPIED = ["icon.png", "icon.svg", "manifest.webmanifest", "missing.html", "preview.png"];
const WORKERS = ["workers/server-worker.js", "workers/service-worker.js"];
const COMMON = {
  absWorkingDir: SOURCE,
  outdir: TARGET,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["safari16", "ios16", "chrome111", "firefox121"],
  metafile: true,
  write: false,
};

const read = (...path) => readFileSync(join(SOURCE, ...path), "utf8");
const named = ({ outputFiles }) => outputFiles.map(({ path, text }) => [basename(path), text]);

/**
 * esbuild makes a chunk for each set of entry points that share code, which would cut the first
 * card's code into dozens of files. If every later module imports main.js, it stays in one.
 */
async function scripts() {
  const settings = { ...COMMON, entryPoints: ["main.js"], format: "esm", splitting: true };
  const { inputs } = (await build(settings)).metafile;
  const first = new Set(["main.js"]);
  for (const name of first) {
    for (const { kind, path } of inputs[name].imports) {
      if (kind === "import-statement") first.add(path);
    }
  }
  const firstPaths = new Set([...first].map((name) => join(SOURCE, name)));
  const importMain = `\nimport ${JSON.stringify(join(SOURCE, "main.js"))};`;
  const setup = ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, ({ path }) =>
      firstPaths.has(path) ? null : { contents: readFileSync(path, "utf8") + importMain },
    );
  return build({ ...settings, plugins: [{ name: "keep-first-card-whole", setup }] });
}

async function styles() {
  const entryPoints = ["style.css", "later.css"];
  const built = await build({ ...COMMON, entryPoints, loader: { ".svg": "dataurl" } });
  const used = Object.keys(built.metafile.inputs).map((name) => join(name));
  const sheets = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".css"));
  const unused = sheets.filter((name) => !used.includes(name));
  if (unused.length) throw new Error(`Neither style.css nor later.css imports ${unused}.`);
  return built;
}

/** @param {string} language */
function words(language) {
  const parts = { first: {}, later: {} };
  for (const file of readdirSync(join(SOURCE, "lang", language)).sort()) {
    const part = FIRST_WORDS.includes(basename(file, ".json")) ? parts.first : parts.later;
    Object.assign(part, JSON.parse(read("lang", language, file)));
  }
  return Object.entries(parts).map(([part, all]) => [
    `words-${language}-${part}.json`,
    JSON.stringify(all),
  ]);
}

/** index.html names the languages, and asks at once for all that main.js imports. */
function html(languages, { outputs }) {
  const main = Object.values(outputs).find(({ entryPoint }) => entryPoint === "main.js");
  const preloads = main.imports
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => `<link rel="modulepreload" href="static/${basename(path)}">`);
  return read("index.html")
    .replace('data-languages="en"', `data-languages="${languages.join(" ")}"`)
    .replace("<!-- preloads -->", preloads.join(""));
}

const languages = readdirSync(join(SOURCE, "lang")).sort();
const code = await scripts();
const files = new Map([
  ...named(code),
  ...named(await build({ ...COMMON, entryPoints: ["boot.js"] })),
  ...named(await build({ ...COMMON, entryPoints: WORKERS, entryNames: "[name]" })),
  ...named(await styles()),
  ...languages.flatMap(words),
  ...COPIED.map((name) => [name, readFileSync(join(SOURCE, name))]),
  ["index.html", html(languages, code.metafile)],
]);

const present = existsSync(TARGET) ? readdirSync(TARGET) : [];
if (options.check) {
  const isFresh = (name) =>
    present.includes(name) &&
    files.has(name) &&
    readFileSync(join(TARGET, name)).equals(Buffer.from(files.get(name)));
  if (![...present, ...files.keys()].every(isFresh)) {
    console.error("The built page is stale. Run `npm run build`, and commit what it changes.");
    process.exitCode = 1;
  }
} else if (present.length && !present.includes("words-en-first.json")) {
  console.error(`${TARGET} holds something other than a built page, so it is left alone.`);
  process.exitCode = 1;
} else {
  mkdirSync(TARGET, { recursive: true });
  for (const name of present) rmSync(join(TARGET, name));
  for (const [name, content] of files) writeFileSync(join(TARGET, name), content);
}
