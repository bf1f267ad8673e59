// The operator's own words, at the foot of the home page.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { socket } from "../../net/socket.js";

/** @param {AbortSignal} signal */
export function news(signal) {
  /** @type {Partial<Wire.About>} */
  let about = {};
  void socket.insist({ type: "about" }, signal).then((answer) => {
    if (answer.type === "about") about = answer;
    redraw();
  });
  /** @param {Phrase} label @param {string | null} [text] */
  const said = (label, text) =>
    text && h("p", null, h("b", null, t(label)), " ", h("bdi", null, text));
  return () => {
    const lines = [said("operator.contact", about.contact), said("operator.stored", about.stored)];
    return lines.some(Boolean) && h("footer.operator", null, lines);
  };
}
