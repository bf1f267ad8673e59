// Writes types/wire.d.ts from the wire's JSON Schema. With --check, fails if the file is stale.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const TARGET = inProject("types/wire.d.ts");
const SCALARS = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  null: "null",
};

function python() {
  const local = [".venv/bin/python", ".venv/Scripts/python.exe"].map(inProject).find(existsSync);
  return process.env.PYTHON || local || "python3";
}

function comment({ description }, indent = "") {
  return description ? `${indent}/** ${description.replace(/\s+/g, " ")} */\n` : "";
}

function typeOf(node) {
  if (node.$ref) return node.$ref.split("/").pop();
  if (node.anyOf) return node.anyOf.map(typeOf).join(" | ");
  if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (node.type === "array") return `Array<${typeOf(node.items)}>`;
  if (node.properties) return `{\n${fieldsOf(node).join("")}}`;
  if (node.type === "object") {
    const keys = node.propertyNames ? typeOf(node.propertyNames) : "string";
    return `Partial<Record<${keys}, ${typeOf(node.additionalProperties)}>>`;
  }
  if (node.type in SCALARS) return SCALARS[node.type];
  throw new Error(`No TypeScript for ${JSON.stringify(node)}`);
}

function fieldsOf({ properties, required = [] }) {
  return Object.entries(properties).map(([name, field]) => {
    const mark = required.includes(name) ? "" : "?";
    return `${comment(field, "  ")}  ${name}${mark}: ${typeOf(field)};\n`;
  });
}

const schema = JSON.parse(execFileSync(python(), ["-m", "whist_protocol.schema"]).toString());
const text = [
  "// Generated from the wire's schema by `npm run types`. Do not edit.\n",
  "export as namespace Wire;\n",
  ...Object.entries(schema.$defs).map(
    ([name, node]) => `${comment(node)}export type ${name} = ${typeOf(node)};\n`,
  ),
].join("\n");

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, text);
} else if (readFileSync(TARGET, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error("types/wire.d.ts is stale: run `npm run types`.");
  process.exit(1);
}
