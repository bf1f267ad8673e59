// One lasting notice among the passing ones, with a button or a progress bar.
import { byId, h, patch } from "./dom.js";

/** @typedef {{ text: string, share?: number, action?: string, label?: string, act?: () => void }} Offer */

/** @param {Offer | null} offer */
export function showOffer(offer) {
  const { text, share, action, label, act } = offer ?? {};
  const parts = [
    h("span", { role: "status" }, text),
    share !== undefined && h("progress", { value: share, "aria-label": text }),
    act && h("button.button.small", { type: "button", "data-action": action, onclick: act }, label),
  ];
  patch(byId("offer"), offer && parts);
}
