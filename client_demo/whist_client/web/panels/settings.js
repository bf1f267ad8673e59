// My own settings. They stay in this browser.
import { h } from "../lib/dom.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { loadPanel, redraw } from "../lib/stage.js";
import { language, LANGUAGES, t } from "../lib/words.js";
import { rowsOf } from "../model/cards.js";
import { cardImage } from "../parts/cards/face.js";
import { button, choice, icon, toggle } from "../parts/controls.js";
import { chooseLanguage, languageName } from "../parts/language.js";
import { notifySwitch } from "../parts/notify-switch.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast"]);
const TRUMPS = /** @type {const} */ (["left", "right", "fixed"]);
const RANKS = /** @type {const} */ (["falling", "rising"]);
/** A hand to show its order by, with diamonds as trumps. */
const SAMPLE = ["AS", "7S", "KH", "4H", "QC", "9D", "2D"];
const THEMES = /** @type {const} */ (["auto", "light", "dark"]);

/** @param {Partial<typeof prefs>} changes */
function change(changes) {
  setPrefs(changes);
  if (changes.sounds) sound("turn");
  redraw();
}

/** @param {Array<keyof typeof prefs>} names */
function switches(...names) {
  return names.map((name) => {
    const flip = (/** @type {boolean} */ on) => change({ [name]: on });
    const [label, help] = /** @type {Phrase[]} */ ([`pref.${name}`, `pref.${name}.help`]);
    return toggle(name, t(label), Boolean(prefs[name]), flip, t(help));
  });
}

/** @param {"theme" | "trumps" | "ranks"} name @param {readonly string[]} values */
function oneOf(name, values) {
  /** @type {Array<[string, string]>} */
  const options = values.map((value) => [
    value,
    t(/** @type {Phrase} */ (`pref.${name}.${value}`)),
  ]);
  return choice(name, t(`pref.${name}`), options, prefs[name], (value) =>
    change({ [name]: value }),
  );
}

function sampleHand() {
  const [cards] = rowsOf(SAMPLE, "D", SAMPLE.length, prefs);
  const shown = cards.map((card) => cardImage(card, { "data-trump": card[1] === "D" }));
  return h("div.sample-hand", { "aria-hidden": "true" }, shown);
}

/** @param {Sitting} sitting */
function paceChoice(sitting) {
  /** @param {Pace} pace */
  function setPace(pace) {
    setPrefs({ pace });
    if (sitting.source.repace) sitting.source.repace();
    else sitting.send({ type: "configure", pace });
  }
  return choice(
    "pace",
    t("pace"),
    PACES.map((pace) => [pace, t(`pace.${pace}`)]),
    sitting.table.settings.pace,
    sitting.may.configure.includes("pace") || sitting.source.repace ? setPace : null,
  );
}

/** @param {Sitting} [sitting] the table that it is opened at */
export function panel(sitting) {
  const view = () => [
    choice(
      "language",
      t("pref.language"),
      LANGUAGES.map((code) => [code, languageName(code)]),
      language(),
      chooseLanguage,
    ),
    sitting && paceChoice(sitting),
    oneOf("theme", THEMES),
    h("h3.settings-part", null, t("pref.cards")),
    switches("large", "easyRead", "fourColours"),
    oneOf("trumps", TRUMPS),
    oneOf("ranks", RANKS),
    sampleHand(),
    h("h3.settings-part", null, t("pref.play")),
    switches("oneTapBots", "oneTap", "playForced", "whyWon", "sounds", "calls"),
    notifySwitch(),
    sitting &&
      button("devices", [icon("screen"), t("devices")], () => loadPanel(import("./devices.js"))),
  ];
  return { title: () => t("settings"), view };
}
