// My name and my portrait, as the others at a table see them.
import { closePanel } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { nameField } from "../parts/lounge.js";
import { portraitChoice } from "../parts/portraits.js";

export function panel() {
  const view = () => [
    nameField(closePanel),
    portraitChoice(),
    button("done.primary", t("home.done"), closePanel),
  ];
  return { title: () => t("profile"), view };
}
