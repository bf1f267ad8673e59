// What home says of the signal, and of a game that waits on this device.
import { canKeep, deviceTables, isSite, onDevice, serverless } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { tableAddress } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { recall, store } from "../../lib/storage.js";
import { t } from "../../lib/words.js";
import { iconButton } from "../../parts/controls.js";

export function signalPaper() {
  if (isSite) return null;
  if (!serverless) return gameOnDevice();
  const help = onDevice ? "signal.device" : canKeep ? "signal.could_keep" : "signal.lessons";
  const words = [h("b", null, t("signal.none")), " ", t(help)];
  return h("p.paper", { "data-show": "no-signal" }, words);
}

function gameOnDevice() {
  const [code] = deviceTables();
  if (!code || code === recall("deviceGameHidden", "")) return null;
  const link = { href: tableAddress(code), "data-action": "carry-on-device" };
  return h(
    "aside.paper.offer",
    { "aria-label": t("signal.carry_on") },
    h("p", null, t("signal.waiting")),
    h("a.button.small.primary", link, t("signal.carry_on")),
    iconButton("close", t("close"), () => (store("deviceGameHidden", code), redraw())),
  );
}
