// A player's likeness: a profile cut in ivory, facing right, in an oval of 100 by 120.
import { h } from "../lib/dom.js";

const STRONG =
  "M40 32c10-6 22-4 25 6l2 10-1 3 8 12q-1 2-6 3l1 4-2 1.5 1.5 2-2 3c2 7-3 9-12 7l-1 9H36c3-10 2-15-2-21-8-12-6-32 6-39.5z";
const FINE =
  "M41 33c10-6 21-3 24 7q1.5 6 .5 11l6.5 11q-1 2-5 3l1 3.5-2 1.5 1.5 2-2.5 3c1 6-4 8-12 6q-3 6 0 14H38c4-12 3-17-2-24-9-12-7-31 5-38z";
const COAT = "M35 84l19 6 5-3 3 9c8 4 12 10 13 14-14 9-38 9-53-3 1-9 7-14 11-17z";
const CAPE = "M38 91h15c4 6 15 10 19 20-14 8-35 7-49-4 3-8 10-11 15-16z";
const LAPEL = "M35 90q14 6 22 22M55 91l4 8";
const EYE = "M57 52q3 1.5 5.5 0";

/** @typedef {[shapes: string[], cuts: string]} Likeness shapes in ivory, and lines cut through them */

/** @typedef {{ kind: string, name: string, program?: boolean, portrait?: string | null }} Sitter */

/** The four at the Reform Club's card table, and on the way round the world. @type {Map<string, Likeness>} */
const BOTS = new Map([
  [
    "Fogg",
    [
      [
        STRONG,
        COAT,
        "M31 40l-3-25q18-7 37-3l-1 26z",
        "M20 41q26-2 55-7-1 6-9 8-22 1-38 6-6-1-8-7z",
        "M62 66q7-2 10 3-6 3-10-3z",
      ],
      `M31 35l32-4M33 47q16-4 32-5M45 55q-5-2-5 3t5 6M49 48q-2 14 2 24M66 66q-6 0-8 4 5 2 9 0${EYE}${LAPEL}`,
    ],
  ],
  [
    "Stuart",
    [
      [
        STRONG,
        COAT,
        "M29 42c-3-28 36-32 37-3z",
        "M21 42q26-1 54-5-2 6-10 6-20 0-35 5-7-1-9-6z",
        "M48 66h21c5 8 5 18 1 27-12-1-21-10-22-27z",
      ],
      `M30 38l35-3M33 47q16-4 32-4M46 56c0 16 8 32 20 38M51 62q6 8 16 5M61 72h8${EYE}M35 90q12 6 18 22`,
    ],
  ],
  [
    "Aouda",
    [
      [FINE, CAPE, "M62 32C50 18 26 24 24 48c-1 18 0 36-7 52q8 10 20 13l8-50z"],
      `M61 33C44 40 40 62 40 78q0 18 14 36M56 29C38 38 35 62 35 80q0 16 11 34M64 41q-6 10-17 14M29 62q0 24-4 38M48 66l2 5-2 4-2-4zM47 94q6 5 12 5${EYE}`,
    ],
  ],
  [
    "Ralph",
    [
      [
        STRONG,
        COAT,
        "M29 56c-6-36 38-38 37-12z",
        "M30 47c-6 2-7 8-4 11-3 5 0 10 4 10 0 5 5 7 9 5l3-16z",
        "M48 78h17q0 11-13 11zM61 66q10-2 12 6-7 2-12-2z",
      ],
      `M30 47q9-2 14 5M30 55q4-2 8 1M32 63q4-2 7 1M48 56q-5-2-5 3t5 7M55 53a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M55 52l-10 1M55 45q5-2 9 0M66 66q-7 1-8 7 6 1 10-2${LAPEL}`,
    ],
  ],
]);

/** A name doesn't say what its owner looks like, so these are told apart by their hats. @type {Likeness[]} */
const PEOPLE = [
  [
    [FINE, COAT, "M31 39l1-15q16-5 32-1l1 14z", "M17 42l63-7v4l-62 8z"],
    `M32 34l32-3M33 47l32-5${EYE}${LAPEL}`,
  ],
  [
    [FINE, CAPE, "M24 46c-8-16 14-28 34-23 14 3 14 12 7 16zM42 24a4 4 0 1 1 6-1z"],
    `M29 47q18-10 36-7M29 42q16-9 36-7M40 92q8 6 16 5${EYE}`,
  ],
  [
    [
      FINE,
      CAPE,
      "M64 40c7-7 0-15-6-13-2-8-13-8-16-3-7-4-15 2-13 8-8 2-9 11-4 15-5 6-2 13 3 14-2 8 5 13 11 10z",
    ],
    `M63 40q-6 4-10-1 0 9-8 8 3 9-4 11 3 8-2 12M36 36q4-5 8 0M31 50q2-5 7-3M40 92q8 6 16 5${EYE}`,
  ],
  [
    [FINE, COAT, "M28 48c-6-24 24-28 36-16l14 9q-6 3-13 1z"],
    `M30 49q16-8 35-7M46 27q8 4 12 13${EYE}${LAPEL}`,
  ],
  [
    [
      FINE,
      CAPE,
      "M33 42c-2-22 26-24 30-6l15-2C70 44 40 46 20 52q4-8 13-10z",
      "M40 34C36 18 22 18 15 32q6-4 9-1 5-1 10 8z",
    ],
    `M33 50q16-3 32-8M40 38q-4-12-14-13M42 38l20-4M40 92q8 6 16 5${EYE}`,
  ],
  [
    [FINE, COAT, "M66 41c2-20-34-26-40 2-3 12-1 22-4 29q8 6 20 2z"],
    `M65 41q-12 1-16 8c-3 8 0 18-5 25M52 31q-16 6-17 36${EYE}${LAPEL}`,
  ],
];

/** Somebody's program: a clockwork figure, with the key in its back. @type {Likeness} */
const AUTOMATON = [
  [
    "M36 30h26q5 0 5 5v17l8 12h-8v14q0 5-5 5H36q-5 0-5-5V35q0-5 5-5z",
    "M41 82h14v9H41z",
    "M34 91h28q9 4 11 19c-14 9-36 8-50-2q2-13 11-17z",
    "M47 21h3v10h-3zM48.5 13a5 5 0 1 0 .1 0z",
    "M20 54h12v5H20zM16 42a7 7 0 1 0 .1 0zM16 57a7 7 0 1 0 .1 0z",
  ],
  "M57 44a4 4 0 1 0 .1 0zM54 70h13M58 67v6M63 67v6M41 52a5 5 0 1 0 .1 0zM31 39h36M41 86h14M48 98v.1M48 104v.1M48 110v.1M16 49v.1M16 64v.1",
];

/** The names of PEOPLE, in their order, as they go on the wire. */
export const PORTRAITS = ["boater", "beret", "curls", "cap", "feather", "bob"];

/** Until somebody chooses, the same name gets the same one on every screen. @param {Sitter} player */
export function portraitOf({ name, portrait }) {
  const sum = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return PORTRAITS.find((each) => each === portrait) ?? PORTRAITS[sum % PORTRAITS.length];
}

/** @param {Sitter} player */
export function cameo(player) {
  const person = PEOPLE[PORTRAITS.indexOf(portraitOf(player))];
  const bot = player.kind === "bot" && BOTS.get(player.name);
  const [shapes, cuts] = player.program ? AUTOMATON : bot || person;
  const oval = { cx: 50, cy: 60, rx: 47, ry: 57 };
  return h(
    "svg.cameo",
    { viewBox: "0 0 100 120", "aria-hidden": "true" },
    h("ellipse.ground", oval),
    h(
      "g",
      { transform: "translate(4 1) scale(.94)" },
      shapes.map((d) => h("path", { d })),
      h("path.cuts", { d: cuts }),
    ),
    h("ellipse.rim", oval),
  );
}
