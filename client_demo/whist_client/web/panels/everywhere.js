// The buttons for the panels and screens that need no table.
import { serverless } from "../lib/device.js";
import { go, ROOT } from "../lib/navigate.js";
import { loadPanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { button, icon } from "../parts/controls.js";

/** @satisfies {Record<string, [import("../parts/controls.js").Icon, (table?: Wire.Settings) => unknown]>} */
const LINKS = {
  home: ["home", () => go(ROOT)],
  rules: ["rules", (table) => loadPanel(import("./rules.js"), table)],
  record: ["record", () => go(`${ROOT}record`)],
  devices: ["screen", () => loadPanel(import("./devices.js"))],
  settings: ["settings", () => loadPanel(import("./settings.js"))],
};

/** @param {keyof typeof LINKS} name @param {string} look a class @param {Wire.Settings} [table] the game in hand */
export function linkTo(name, look = "plain", table) {
  if (name === "devices" && serverless) return null;
  const [picture, open] = LINKS[name];
  return button(`${name}.${look}`, [icon(picture), t(name)], () => open(table));
}

/** @param {string} look @param {Wire.Settings} [table] */
export function everywhere(look, table) {
  const names = /** @type {const} */ (["rules", "record", "devices", "settings"]);
  return names.map((name) => linkTo(name, look, table));
}
