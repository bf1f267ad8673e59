// The line that says what the table is waiting for, and what I can do about it.
import { h } from "../../lib/dom.js";
import { load } from "../../lib/load.js";
import { go, tableAddress } from "../../lib/navigate.js";
import { prefs } from "../../lib/prefs.js";
import { t } from "../../lib/words.js";
import { nextToPlay, openTrick, PER_TRICK, winnerSoFar } from "../../model/cards.js";
import { setWatching } from "../../model/entering.js";
import { isAbsent, nameAt, people } from "../../model/seats.js";
import { knockSigns } from "../../panels/knock-sign.js";
import { cardName, suitName, suitOf } from "../../parts/cards/face.js";
import { button } from "../../parts/controls.js";
import { explained } from "../../parts/terms.js";
import { claimButton, claimText } from "./claim.js";
import { oneTapOffer, requestButtons, requestText } from "./take-back.js";

const MOST_WAITING = 3;

/** @param {Wire.Snapshot} table @param {Seat | null} seat */
function statusOf(table, seat) {
  const player = seat && table.seats[seat];
  return player?.kind === "human" ? player.status : "";
}

/** @param {Sitting} sitting */
const replaced = ({ table, seat }) => statusOf(table, seat) === "stand_in";

/** Whether everybody else has asked for the next deal. @param {Sitting} sitting */
export function holdingUp({ table, seat, may }) {
  const mine = may.awaited.length === 1 && may.awaited[0] === seat;
  return mine && table.phase === "between_deals" && table.ready.length > 0;
}

/** What the table wants of me, in a few words, or nothing. @param {Presenter} presenter */
export function summons({ sitting, playing }) {
  if (replaced(sitting)) return t("prompt.stand_in");
  if (requestButtons(sitting)) return requestText(sitting);
  if (playing.legal.length) return t("title.turn");
  return holdingUp(sitting) ? t("prompt.holding_up") : "";
}

/** An open panel hides the prompt, and the others may be waiting. @param {Presenter} presenter */
export function panelAlert(presenter) {
  const { sitting } = presenter;
  const call = people(sitting.table.seats).length > 1 && summons(presenter);
  return (
    call && [h("b", null, call), replaced(sitting) ? backButton(sitting) : requestButtons(sitting)]
  );
}

/** @param {Sitting} sitting */
export function promptText(sitting) {
  const { table, seat: me, taker, trick } = sitting;
  const turn = table.deal?.turn;
  if (replaced(sitting)) return t("prompt.stand_in");
  if (table.deal && me && turn?.seat === me) {
    const [led] = openTrick(table.deal.played);
    if (!led) return t("prompt.lead");
    const suit = suitOf(led.card);
    const holdsIt = turn.legal?.some((card) => suitOf(card) === suit);
    return t(holdsIt ? "prompt.follow" : "prompt.any", { suit: suitName(suit) });
  }
  if (!table.deal) return "";
  // What is true already is said while a card is still in the air, so that nothing blinks.
  const winner = taker ?? (trick.length === PER_TRICK && winnerSoFar(trick, table.deal.trump));
  if (winner) return trickText(sitting, winner);
  const next = nextToPlay(table.deal);
  if (!next) return "";
  if (next === me) return t("title.turn");
  const away = statusOf(table, next) === "away";
  return t(away ? "prompt.away" : "prompt.waiting", { name: nameAt(table.seats, next) });
}

/** @param {Sitting} sitting @param {Seat} taker */
export function trickText({ table, seat: me }, taker) {
  return taker === me
    ? t("prompt.my_trick")
    : t("prompt.trick", { name: nameAt(table.seats, taker) });
}

/** For those who ask for it, while the trick lies there. @param {Presenter} presenter */
function wonBecause({ sitting, later }) {
  const { taker, table, seat } = sitting;
  if (!prefs.whyWon || !later || !taker || table.deal?.turn?.seat === seat) return "";
  return `${trickText(sitting, taker)}. ${later.whyWon(sitting)}`;
}

/** @param {Sitting} sitting */
function backButton(sitting) {
  return button("im-back.small.primary", t("im_back"), () => sitting.send({ type: "back" }));
}

/** @param {Sitting} sitting */
function takeSeat({ code }) {
  setWatching("");
  go(tableAddress(code));
}

/** The ways to get a held-up table going, and a watcher's way to a seat. @param {Sitting} sitting */
export function remedies(sitting) {
  const { table, seat: me, may } = sitting;
  if (sitting.waits) return null;
  if (!me) {
    const { locked, tournament } = table.settings;
    const free = people(table.seats).length < 4;
    const room = !locked && (free || (!tournament && (table.waiting?.length ?? 0) < MOST_WAITING));
    return room && button("sit.small", t(free ? "take_seat" : "cut_in"), () => takeSeat(sitting));
  }
  if (replaced(sitting)) return [knockSigns(sitting), backButton(sitting)];
  const calls = may.stand_in.map((seat) => {
    const named = `${t("call_stand_in")}: ${nameAt(table.seats, seat)}`;
    // During play the prompt beside the button has the name already.
    const label = table.phase === "playing" ? t("call_stand_in") : named;
    const call = () => sitting.send({ type: "call_stand_in", seat });
    return button("call-stand-in.small", label, call, { key: seat, "aria-label": named });
  });
  const absent = sitting.choosingSeats ? [] : may.remove.filter((s) => isAbsent(table.seats[s]));
  return [
    knockSigns(sitting),
    calls,
    absent.slice(0, 1).map((seat) => freeSeatButton(sitting, seat, true)),
  ];
}

/** For the host: lets the friend who comes back in another browser sit down. @param {Sitting} sitting @param {Seat} seat */
export function freeSeatButton(sitting, seat, named = false) {
  const label = `${t("free_seat")}: ${nameAt(sitting.table.seats, seat)}`;
  const free = async () => (await load(import("../../panels/players.js")))?.remove(sitting, seat);
  return button("free-seat.small", named ? label : t("free_seat"), free, { "aria-label": label });
}

/** @param {Presenter} presenter */
export function promptLine(presenter) {
  const { sitting, playing, options } = presenter;
  if (options.teacher)
    return h("div.prompt", null, options.teacher(sitting, playing.note?.() ?? ""));
  const usual =
    (playing.sent && t("prompt.sent", { card: cardName(playing.sent) })) ||
    options.prompt?.(sitting) ||
    requestText(sitting) ||
    claimText(sitting) ||
    wonBecause(presenter) ||
    promptText(sitting);
  const text = playing.note?.() ?? usual;
  const mood = playing.note ? "note" : playing.legal.length && !replaced(sitting) ? "mine" : null;
  const buttons = [
    requestButtons(sitting),
    claimButton(sitting),
    playing.raised && oneTapOffer(sitting),
    remedies(sitting),
  ];
  return h("div.prompt", { "data-mood": mood }, h("p", null, explained(text)), buttons);
}
