// Each event in words and sounds: all of them for screen readers, the news for the eye too.
import { speak, toast } from "../../lib/notices.js";
import { prefs } from "../../lib/prefs.js";
import { sound } from "../../lib/sound.js";
import { panelIsOpen } from "../../lib/stage.js";
import { known, levelName, listOf, t } from "../../lib/words.js";
import {
  gameText,
  progressText,
  rubberText,
  scoreLines,
  standingText,
} from "../../model/score-words.js";
import { nameAt, people, shortened } from "../../model/seats.js";
import { whyWon } from "../../model/why-won.js";
import { heedKnocks } from "../../panels/knock.js";
import { cardName, suitName } from "../../parts/cards/face.js";
import { claimText } from "./claim.js";
import { promptText, trickText } from "./prompt.js";
import { requestText } from "./take-back.js";
import { announceMyPlace, announceTheirTalk, announceWaiters } from "./waiting.js";

/** @typedef {Pick<Wire.Snapshot, "seats" | "settings" | "host" | "waiting" | "people"> & { request?: Wire.Deal["take_back"] }} Before */

/** @param {Sitting} sitting @param {TableEvent} event already folded in @param {Before} before */
export function announce(sitting, event, before) {
  const { table, seat: me } = sitting;
  const name = "seat" in event && event.seat in table.seats ? nameAt(table.seats, event.seat) : "";
  switch (event.type) {
    case "deal":
      return sound("deal");
    case "turn_up":
    case "trumps":
      return speak(dealText(table));
    case "turn":
      if (event.seat !== me || !event.legal) return;
      sound("turn");
      // An open panel hides the prompt. With company it says so itself.
      return (panelIsOpen() && people(table.seats).length === 1 ? toast : speak)(
        promptText(sitting),
      );
    case "card_played":
      sound("card");
      announceOvertaken(sitting, event.seat, before.request);
      return speak(t("say.card", { name, card: cardName(event.card) }));
    case "trick_won":
      sound("trick");
      speak(`${trickText(sitting, event.seat)}.${prefs.whyWon ? ` ${whyWon(sitting)}` : ""}`);
      return speak(pairText("board.tricks", event.tricks, me));
    case "score":
      sound("score");
      return speak([...scoreLines(table, me), progressText(table, me)].join(" "));
    case "game_won":
      sound("game");
      return speak(gameText(table.sheet[table.sheet.length - 1], me, table.settings));
    case "rubber_won":
      sound("rubber");
      return speak(rubberText(table, me));
    case "chat":
      if (sitting.talk.isMuted(event.seat)) return;
      if (event.seat !== me) sound("chat");
      // While seats are chosen a phone shows neither the chat nor the bubbles by the players.
      return (document.querySelector(".talk, .seat") ? speak : toast)(`${name}: ${event.text}`);
    case "waiting":
      return announceWaiters(sitting, before.waiting ?? [], before.people);
    case "waiting_chat":
      return announceTheirTalk(sitting, event);
    case "seat":
      return announceSeat(sitting, event, before.seats[event.seat]);
    case "host":
      if (event.seat === before.host) return;
      return toast(event.seat === me ? t("news.host.me") : t("news.host", { name }));
    case "ready":
      if (!me || !event.seats.length || event.seats.includes(me)) return;
      if (event.seats.length !== people(table.seats).length - 1) return;
      sound("turn");
      return speak(t("prompt.holding_up"));
    case "claimed":
      return speak(claimText(sitting));
    case "settings":
      return announceSettings(before.settings, event.settings);
    case "cut":
      return speak(t("news.cut"));
    default:
      return announceTakeBack(sitting, event);
  }
}

/** @param {Sitting} sitting @param {Wire.SeatChanged} event @param {Player} before */
function announceSeat({ table, talk, seat: me }, { seat, player, reason }, before) {
  const gone = ["left", "removed"].includes(reason);
  const name = gone ? shortened(before.name) : nameAt(table.seats, seat);
  const fill = { name, seat: t(`seat.${seat}`), old: shortened(before.name) };
  if (gone) {
    const seen = table.phase === "playing" ? ` ${t("news.seen", fill)}` : "";
    return toast(known(`news.${reason}`, fill) + seen);
  }
  if (player.kind !== "human" || seat === me) return;
  if (reason === "renamed" && player.name === before.name) return; // only the portrait
  if (["joined", "returned", "let_in"].includes(reason)) sound("arrival");
  if (reason === "renamed" && talk.isMuted(seat)) return; // or names would do for chat
  const news = known(`news.${reason === "status" ? player.status : reason}`, fill);
  if (news) (reason === "moved" ? speak : toast)(news);
}

/** @param {Wire.Settings} before @param {Wire.Settings} after */
function announceSettings(before, after) {
  for (const name of /** @type {const} */ (["honours", "hints", "locked", "wait_for_absent"])) {
    if (before[name] !== after[name]) toast(t(`news.${name}.${after[name] ? "on" : "off"}`));
  }
  const watchers = after.watchers ?? true;
  if ((before.watchers ?? true) !== watchers) toast(t(`news.watchers.${watchers ? "on" : "off"}`));
  const listed = after.listed ?? false;
  if ((before.listed ?? false) !== listed) toast(t(`news.listed.${listed ? "on" : "off"}`));
  if (before.level !== after.level) toast(t("news.level", { level: levelName(after.level) }));
  if (before.partner !== after.partner) {
    toast(t("news.partner", { level: levelName(after.partner ?? "normal") }));
  }
  if (before.pace !== after.pace) {
    toast(t("news.pace", { pace: known(`pace.${after.pace}`) ?? after.pace }));
  }
}

/** @param {Wire.Snapshot} table */
function dealText({ deal, seats }) {
  if (!deal) return "";
  const name = nameAt(seats, deal.dealer);
  if (deal.trump === "NT") return t("say.no_trumps", { name });
  if (!deal.turn_up) return t("say.trumps", { name, suit: suitName(deal.trump) });
  return t("say.deal", { name, card: cardName(deal.turn_up), suit: suitName(deal.trump) });
}

/** @param {Phrase} label @param {Wire.Pair} pair @param {Seat | null} me */
function pairText(label, pair, me) {
  return `${t(label)}: ${standingText(pair, me)}.`;
}

/** The state of play in a few sentences. @param {Sitting} sitting */
export function announceTable(sitting) {
  const { table, trick, seat: me } = sitting;
  heedKnocks(sitting);
  announceMyPlace(sitting);
  if (!table.deal) return speak(t("room"));
  if (table.phase !== "playing") {
    const line = table.sheet[table.sheet.length - 1];
    const ending = [
      gameText(line, me, table.settings) || progressText(table, me),
      rubberText(table, me),
    ];
    return speak([...scoreLines(table, me), ...ending].join(" "));
  }
  const cards = trick.map(({ seat, card }) => `${nameAt(table.seats, seat)}: ${cardName(card)}`);
  const sentences = [
    dealText(table),
    pairText("board.tricks", table.deal.tricks, me),
    pairText("board.points", table.points, me),
    cards.length ? t("say.trick", { cards: listOf(cards) }) : "",
    promptText(sitting),
  ];
  speak(sentences.join(" "));
}

/** @param {Sitting} sitting @param {TableEvent} event already folded in */
function announceTakeBack(sitting, event) {
  if (event.type === "take_back_asked") {
    if (event.request.awaited.some((seat) => seat === sitting.seat)) sound("turn");
    return speak(requestText(sitting));
  }
  if (event.type !== "taken_back" && event.type !== "take_back_dropped") return;
  const fill = { name: nameAt(sitting.table.seats, event.seat) };
  const mine = event.seat === sitting.seat;
  if (event.type === "taken_back") {
    return mine ? speak(t("take_back.mine")) : toast(t("take_back.done", fill));
  }
  const news = known(`take_back.${event.reason}`, fill);
  if (news && (!mine || event.reason === "lapsed")) toast(news);
}

/** A card ends an open request with no event of its own. @param {Sitting} sitting @param {Seat} seat who played @param {Before["request"]} request */
function announceOvertaken({ table, seat: me }, seat, request) {
  if (!request || seat === me) return;
  toast(t("take_back.overtaken", { name: nameAt(table.seats, seat) }));
}
