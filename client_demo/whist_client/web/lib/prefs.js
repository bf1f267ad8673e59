// My own settings, and the classes on <html> that give them effect.
import { recall, store } from "./storage.js";

export const prefs = {
  name: "",
  language: "",
  theme: "auto",
  level: /** @type {Level} */ ("normal"),
  pace: /** @type {Pace} */ ("normal"),
  partner: /** @type {Level} */ ("normal"),
  game: "short",
  /** By game, what I have changed under "More". */
  variants: /** @type {Record<string, object>} */ ({}),
  large: false,
  easyRead: false,
  fourColours: false,
  oneTap: false,
  oneTapBots: false,
  playForced: false,
  whyWon: false,
  trumps: /** @type {"left" | "right" | "fixed"} */ ("left"),
  ranks: /** @type {"falling" | "rising"} */ ("falling"),
  sounds: false,
  calls: true,
  ...recall("prefs", {}),
};

/** @param {Partial<typeof prefs>} changes */
export function setPrefs(changes) {
  Object.assign(prefs, changes);
  store("prefs", { ...recall("prefs", {}), ...changes });
  applyLooks();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyLooks);

export function applyLooks() {
  const { classList } = document.documentElement;
  classList.toggle("dark", prefs.theme === "auto" ? darkSystem.matches : prefs.theme === "dark");
  classList.toggle("large", prefs.large);
  classList.toggle("easy-read", prefs.easyRead);
  classList.toggle("four-colours", prefs.fourColours);
}
