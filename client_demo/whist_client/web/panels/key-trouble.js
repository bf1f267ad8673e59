// What has become of this browser's player, and the ways on from there.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { keyTrouble, startAfresh } from "../model/me.js";
import { button } from "../parts/controls.js";
import { linkEntry } from "./adopting.js";

export function troubleLines() {
  const trouble = keyTrouble();
  if (!trouble) return null;
  return [
    h("p.notice", { role: "alert", "data-trouble": trouble }, t(`key.${trouble}`)),
    trouble !== "erased" && linkEntry(),
    button("afresh", t("key.afresh"), startAfresh),
  ];
}

export function troublePaper() {
  // eslint-disable-next-line compat/compat -- Safari before 18 errs only in another site's frame
  const lines = navigator.cookieEnabled ? troubleLines() : h("p", null, t("key.forgetful"));
  return lines && h("section.paper", { key: "trouble" }, lines);
}
