// Somebody at the door says that a seat is theirs, and the server says who may answer.
import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { closePanel, openPanel, redraw } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { GUEST, SEATS, shortened } from "../model/seats.js";
import { button } from "../parts/controls.js";

// It opens unasked, perhaps under a finger that was reaching for a card.
const SETTLING_MS = 700;

/** The seat that the open panel is about. @type {Seat | null} */
let asking = null;
/** The knocks that have opened the panel once. After that a sign stands for them. @type {Seat[]} */
let shown = [];

/** Opens or closes the question, as the table now stands. @param {Sitting} sitting */
export function heedKnocks(sitting) {
  const mine = sitting.may.let_in ?? [];
  shown = shown.filter((seat) => mine.includes(seat));
  if (asking && !mine.includes(asking)) closePanel();
  const next = mine.find((seat) => !shown.includes(seat));
  if (!next || asking) return;
  sound("arrival");
  askAbout(sitting, next);
}

/** @param {Sitting} sitting @param {Seat} seat */
export function askAbout(sitting, seat) {
  let settled = shown.includes(seat);
  setTimeout(() => ((settled = true), redraw()), SETTLING_MS);
  const own = seat === sitting.seat;
  /** @param {string} action @param {string} label @param {boolean} agree */
  const answer = (action, label, agree) =>
    button(action, label, () => sitting.send({ type: "let_in", seat, agree }), {
      disabled: !settled,
    });
  const fill = { name: shortened(whoKnocks(sitting, seat)), seat: t(`seat.${seat}`) };
  const view = () => [
    h("p", null, t(own ? "knock.own.help" : "knock.help", fill)),
    h(
      "div.actions",
      null,
      answer("keep-out", t("knock.no"), false),
      answer("let-in.primary", t(own ? "knock.own.yes" : "knock.yes"), true),
    ),
  ];
  openPanel({
    title: () => t(own ? "knock.own" : "knock.question", fill),
    view,
    close: () => (asking = null),
  });
  asking = seat;
  shown.push(seat);
}

/** A seat's own player or, at a bot's, one whose seat was freed. @param {Sitting} sitting @param {Seat} seat */
function whoKnocks({ table: { seats, leavers = [] } }, seat) {
  if (seats[seat].kind === "human") return seats[seat].name;
  // As the server has it: each at their own seat if a bot has it, and else at another bot's.
  const freed = leavers.filter(({ reason }) => reason === "freed").reverse();
  const bots = SEATS.filter((each) => seats[each].kind === "bot");
  const own = bots.map((each) => freed.find((leaver) => leaver.seat === each));
  const displaced = freed.filter((leaver) => !own.includes(leaver));
  const chairs = own.map((leaver) => leaver ?? displaced.shift());
  return chairs[bots.indexOf(seat)]?.name ?? GUEST;
}
