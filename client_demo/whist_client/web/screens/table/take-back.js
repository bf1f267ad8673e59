// Taking a card back: the wish, and the others' answers.
import { toast } from "../../lib/notices.js";
import { prefs, setPrefs } from "../../lib/prefs.js";
import { redraw } from "../../lib/stage.js";
import { listOf, t } from "../../lib/words.js";
import { nameAt, people } from "../../model/seats.js";
import { button } from "../../parts/controls.js";

/** Whether this table has take-backs for me at all. @param {Sitting} sitting */
export const hasTakeBack = ({ seat, table }) => Boolean(seat) && !table.settings.tournament;

/** @param {Sitting} sitting */
export const takeBack = (sitting) => sitting.send({ type: "take_back" });

/** @param {Sitting} sitting */
const atOnce = (sitting) => hasTakeBack(sitting) && people(sitting.table.seats).length === 1;

/** Whether a finger plays a card without raising it first. @param {Sitting} sitting */
export const playsAtOneTap = (sitting) => prefs.oneTap || (prefs.oneTapBots && atOnce(sitting));

/** For beside a raised card: only in a deal's first trick, so that it never nags. @param {Sitting} sitting */
export function oneTapOffer(sitting) {
  if (!atOnce(sitting) || sitting.table.deal?.last_winner || playsAtOneTap(sitting)) return;
  return button("one-tap.small", t("one_tap.offer"), () => {
    setPrefs({ oneTapBots: true });
    toast(t("one_tap.on"));
    redraw();
  });
}

/** The prompt while a request is open. @param {Sitting} sitting */
export function requestText({ table, seat: me }) {
  const request = table.deal?.take_back;
  if (!request) return "";
  const name = (/** @type {Seat} */ seat) => nameAt(table.seats, seat);
  if (me !== request.seat && !(me && request.agreed.includes(me))) {
    return t("take_back.asks", { name: name(request.seat) });
  }
  return t("take_back.waiting", { names: listOf(request.awaited.map(name)) });
}

/** @param {Sitting} sitting */
export function requestButtons(sitting) {
  const { table, seat: me } = sitting;
  const request = table.deal?.take_back;
  if (!request || !me) return;
  const answer = (/** @type {boolean} */ agree) => () =>
    sitting.send({ type: "answer_take_back", agree, request: request.seq });
  if (me === request.seat) return button("withdraw.small", t("take_back.withdraw"), answer(false));
  if (!request.awaited.includes(me)) return;
  return [
    button("agree.small.primary", t("take_back.agree"), answer(true)),
    button("refuse.small", t("take_back.refuse"), answer(false)),
  ];
}
