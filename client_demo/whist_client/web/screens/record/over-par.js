// My mean over par as the deals add up, with its margin, beside where each level stands.
import { h } from "../../lib/dom.js";
import { language, levelName, t } from "../../lib/words.js";
import { explained } from "../../parts/terms.js";

/** The plot's own box, with room on its left for the scale and on its right for the levels. */
const [WIDTH, HEIGHT, SCALE, NAMES, LINE] = [180, 180, 48, 88, 17];

/** @param {number} tricks @param {number} digits */
const signed = (tricks, digits) =>
  tricks
    .toLocaleString(language(), { signDisplay: "exceptZero", minimumFractionDigits: digits })
    .replace("-", "−");

/** @param {Wire.MyRecord} record */
export function overPar({ over_par: course, levels_over_par }) {
  if (!course.length) return null;
  const now = course[course.length - 1];
  const levels = /** @type {Array<[string, number]>} */ (Object.entries(levels_over_par)).sort(
    (a, b) => b[1] - a[1],
  );
  const fill = { n: now.deals, mean: signed(now.mean, 2), margin: now.margin };
  const summary = t("over_par.now", fill);
  const stands = levels.map(([level, mean]) => `${levelName(level)} ${signed(mean, 2)}`);
  return h(
    "section.paper",
    { key: "over-par", "data-show": "over-par" },
    h("h2", null, explained(t("over_par"))),
    h("p", null, explained(summary)),
    plot(course, levels, `${summary} ${stands.join("; ")}`),
    h(
      "details",
      null,
      h("summary", null, t("record.how_to_read")),
      h("p.quiet", null, explained(t("over_par.help"))),
    ),
  );
}

/** @param {Wire.OverPar[]} course @param {Array<[string, number]>} levels @param {string} label */
function plot(course, levels, label) {
  const now = course[course.length - 1];
  const marks = [now.mean - now.margin, now.mean + now.margin, ...levels.map(([, mean]) => mean)];
  const [low, high] = [Math.min(...marks) - 0.2, Math.max(...marks) + 0.2];
  const y = (/** @type {number} */ tricks) => (HEIGHT * (high - tricks)) / (high - low);
  // The first figure holds from the left edge, so that one deal still draws a line.
  const points = [{ ...course[0], deals: 0 }, ...course];
  const edge = (/** @type {number} */ side) =>
    points.map(
      ({ deals, mean, margin }) => `${(WIDTH * deals) / now.deals} ${y(mean + side * margin)}`,
    );
  let free = 0;
  const lines = levels.map(([level, mean]) => {
    const at = Math.max(y(mean), free); // levels that stand close together keep their names apart
    free = at + LINE;
    const name = h("text", { x: WIDTH + 10, y: at + 4 }, levelName(level));
    return h("g.level", null, h("path", { d: `M0 ${y(mean)}H${WIDTH}l8 ${at - y(mean)}` }), name);
  });
  const scale = ticks(low, high).map((tricks) =>
    h("text.scale", { x: -5, y: y(tricks) + 4 }, signed(tricks, 0)),
  );
  const box = [-SCALE, -LINE / 2, SCALE + WIDTH + NAMES, Math.max(HEIGHT + LINE, free) + LINE];
  return h(
    "svg.over-par",
    { viewBox: box.join(" "), role: "img", "aria-label": label },
    // The first deals swing far off the scale, and a drawing of its own cuts them off.
    h(
      "svg",
      { width: WIDTH, height: HEIGHT },
      h("path.margin", { d: `M${[...edge(1), ...edge(-1).reverse()].join("L")}Z` }),
      h("path.mean", { d: `M${edge(0).join("L")}` }),
    ),
    h("path.axes", { d: `M0 0V${HEIGHT}H${WIDTH}` }),
    lines,
    scale,
    h("text.scale", { x: WIDTH, y: HEIGHT + LINE }, t("over_par.deals", { n: now.deals })),
  );
}

/** At most six round numbers. @param {number} low @param {number} high */
function ticks(low, high) {
  const step = [0.25, 0.5, 1, 2].find((each) => high - low < 6 * each) ?? 4;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}
