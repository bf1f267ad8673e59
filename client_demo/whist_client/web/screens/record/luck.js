// Is it rigged? What I was dealt, beside what a fair shuffle gives.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { explained } from "../../parts/terms.js";

const KINDS = /** @type {const} */ (["trumps", "aces", "honours"]);

/** @param {Wire.MyRecord["luck"]} all */
export function luck(all) {
  const kinds = KINDS.flatMap((kind) => (all[kind] ? [{ kind, luck: all[kind] }] : []));
  if (!kinds.length) return null;
  const ordinary = kinds.every(({ luck }) => verdict(luck) === "ordinary");
  return h(
    "section.paper",
    { key: "luck", "data-show": "luck" },
    h("h2", null, t("luck")),
    h("p", null, t(ordinary ? "luck.all_ordinary" : "luck.some_not")),
    kinds.map(({ kind, luck }) => gauge(t(`luck.${kind}`), luck)),
    h("p.quiet", null, t("luck.help")),
  );
}

/** @param {Wire.Luck} luck */
const verdict = ({ held, low, high }) => (held < low ? "few" : held > high ? "many" : "ordinary");

/** The ordinary range is the middle half of the line. @param {string} name @param {Wire.Luck} luck */
function gauge(name, luck) {
  const { held, expected, low, high } = luck;
  const place = 25 + (50 * (held - low)) / Math.max(1, high - low);
  const mark = h("i", { vars: { at: `${Math.max(2, Math.min(98, place))}%` } });
  return h(
    "div.gauge",
    { key: name },
    h("p", null, h("b", null, explained(name)), ` ${held}, ${t(`luck.${verdict(luck)}`)}`),
    h("div", { "aria-hidden": "true" }, mark),
    h("small", null, t("luck.chance", { expected, low, high })),
  );
}
