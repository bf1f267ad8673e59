// My own settings. They stay in this browser.
import { prefs, setPrefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { redraw } from "../lib/stage.js";
import { language, LANGUAGES, t } from "../lib/words.js";
import { choice, toggle } from "../parts/controls.js";
import { chooseLanguage, languageName } from "../parts/language.js";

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

export function panel() {
  const view = () => [
    choice(
      "language",
      t("pref.language"),
      LANGUAGES.map((code) => [code, languageName(code)]),
      language(),
      chooseLanguage,
    ),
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
