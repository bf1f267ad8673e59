// My own settings. They stay in this browser.
import { toast } from "../lib/notices.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { redraw } from "../lib/stage.js";
import { language, LANGUAGES, setLanguage, t } from "../lib/words.js";
import { choice, toggle } from "../parts/controls.js";

const SWITCHES = /** @type {const} */ ([
  "large",
  "easyRead",
  "fourColours",
  "oneTapBots",
  "oneTap",
  "playForced",
  "whyWon",
  "sounds",
]);
const THEMES = /** @type {const} */ (["auto", "light", "dark"]);

/** @param {Partial<typeof prefs>} changes */
function change(changes) {
  setPrefs(changes);
  if (changes.sounds) sound("turn");
  redraw();
}

/** @param {string} code */
async function speakIn(code) {
  await setLanguage(code).catch(() => toast(t("error.not_loaded")));
  change({ language: language() });
}

/** @param {string} code @returns {[string, string]} */
function inItsOwnWords(code) {
  const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  return [code, name[0].toLocaleUpperCase(code) + name.slice(1)];
}

export function panel() {
  const view = () => [
    choice("language", t("pref.language"), LANGUAGES.map(inItsOwnWords), language(), speakIn),
    choice(
      "theme",
      t("pref.theme"),
      THEMES.map((theme) => [theme, t(`theme.${theme}`)]),
      prefs.theme,
      (theme) => change({ theme }),
    ),
    SWITCHES.map((name) => {
      const flip = (/** @type {boolean} */ on) => change({ [name]: on });
      return toggle(name, t(`pref.${name}`), prefs[name], flip, t(`pref.${name}.help`));
    }),
  ];
  return { title: () => t("settings"), view };
}
