// Choosing how the others at a table see me.
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { known, refusal, t } from "../lib/words.js";
import { askAsMe, me, myself } from "../model/me.js";
import { cameo, PORTRAITS, portraitOf } from "./cameo.js";

/** My last choice, until the server has it. @type {string | undefined} */
let wanted;

/** @param {string} portrait */
async function choose(portrait) {
  wanted = portrait;
  const answer = await askAsMe({ type: "choose_portrait", portrait });
  if (wanted === portrait) wanted = undefined;
  if (answer.type === "error") toast(refusal(answer));
  redraw();
}

export function portraitChoice() {
  const radios = PORTRAITS.map((portrait) => {
    const radio = h("input", {
      type: "radio",
      name: "portrait",
      "data-value": portrait,
      "aria-label": known(`portrait.${portrait}`),
      checked: portrait === (wanted ?? portraitOf(myself())),
      onchange: () => choose(portrait),
    });
    return h("label", { key: portrait }, radio, h("span", null, cameo({ ...myself(), portrait })));
  });
  const parts = [h("p", { "aria-hidden": "true" }, t("portrait")), h("div", null, radios)];
  const group = { role: "radiogroup", "aria-label": t("portrait"), "data-team": "ours" };
  return me.now && h("div.choice.portraits", group, parts);
}
