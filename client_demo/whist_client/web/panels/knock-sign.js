// The sign that stays at the table while somebody waits at the door for my answer.
import { load } from "../lib/load.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";

/** @param {Sitting} sitting */
export function knockSigns(sitting) {
  return (sitting.may.let_in ?? []).map((seat) => {
    const answer = async () => (await load(import("./knock.js")))?.askAbout(sitting, seat);
    return button("answer-knock.small.primary", t("knock.answer"), answer, { key: seat });
  });
}
