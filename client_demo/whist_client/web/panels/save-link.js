// At an address that won't last, offers the private link, which is the way back at the next one.
import { h } from "../lib/dom.js";
import { addressIsPassing } from "../lib/navigate.js";
import { loadPanel } from "../lib/stage.js";
import { recall } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";

export function saveLinkOffer() {
  if (!addressIsPassing || recall("linkSeen", false)) return null;
  const open = () => loadPanel(import("./devices.js"));
  return h(
    "div.notice.save-link",
    { "data-show": "passing-address" },
    h("p", null, t("devices.passing")),
    button("save-link.small", t("devices.passing.save"), open),
  );
}
