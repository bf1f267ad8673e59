// What Play now and Play with friends will use. Each choice is remembered as it is made.
import { prefs, setPrefs } from "../../lib/prefs.js";
import { closePanel, redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { levelOptions } from "../../model/seats.js";
import { button, choice } from "../../parts/controls.js";
import { gameChoice, partnerChoice } from "../../parts/game-choice.js";
import { nameField } from "../../parts/lounge.js";
import { portraitChoice } from "../../parts/portraits.js";

/** @param {Level} level */
function choose(level) {
  setPrefs({ level });
  redraw();
}

export function panel() {
  const view = () => [
    nameField(closePanel),
    portraitChoice(),
    choice("level", t("opponents"), levelOptions(), prefs.level, choose),
    partnerChoice(),
    gameChoice(),
    button("done.primary", t("home.done"), closePanel),
  ];
  return { title: () => t("home.choices"), view };
}
