// At an address that won't last, offers the private link, which is the way back at the next one.
import { h } from "../lib/dom.js";
import { addressIsPassing } from "../lib/navigate.js";
import { loadPanel } from "../lib/stage.js";
import { recall } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";

const isDue = () => addressIsPassing && !recall("linkSeen", false);
const open = () => loadPanel(import("./devices.js"));

export function saveLinkOffer() {
  if (!isDue()) return null;
  return h(
    "div.notice.save-link",
    { "data-show": "passing-address" },
    h("p", null, t("devices.passing")),
    button("save-link.small", t("devices.passing.save"), open),
  );
}

/** The same in one line, for friends who come by an invite and never see the home page. */
export function saveLinkButton() {
  const props = { "data-show": "passing-address" };
  return isDue() && button("save-link.small", t("devices.passing.short"), open, props);
}
