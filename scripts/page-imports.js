// An ESLint rule: the page's imports point down its layers, and never go round in a circle.
import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const WEB = fileURLToPath(new URL("../client_demo/whist_client/web", import.meta.url));
const LAYERS = [
  "main.js",
  "modules.js",
  "workers",
  "screens",
  "panels",
  "parts",
  "model",
  "net",
  "lib",
];

/** Static and dynamic alike; JSDoc's types are not imports. */
function importsOf(file) {
  if (!existsSync(file)) return [];
  const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"), true, true);
  return importedFiles.map(({ fileName }) => resolve(dirname(file), fileName));
}

function leadsTo(goal, file, seen = new Set()) {
  if (file === goal) return true;
  if (seen.has(file)) return false;
  seen.add(file);
  return importsOf(file).some((next) => leadsTo(goal, next, seen));
}

function faultOf(file, target) {
  const [[layer, screen], [toLayer, toScreen]] = [file, target].map((path) =>
    relative(WEB, path).split(sep),
  );
  if (LAYERS.indexOf(toLayer) < LAYERS.indexOf(layer)) return `${layer} can't import ${toLayer}.`;
  if (layer === "screens" && toLayer === layer && screen !== toScreen) {
    return "Only main.js imports screens.";
  }
  return leadsTo(file, target) && "This import closes a circle.";
}

export default {
  create(context) {
    function check({ source }) {
      if (typeof source?.value !== "string") return;
      const message = faultOf(context.filename, resolve(dirname(context.filename), source.value));
      if (message) context.report({ node: source, message });
    }
    return {
      "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check,
    };
  },
};
