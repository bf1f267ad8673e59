// The ways to a table, and where one ends up when turned away from it.
import { addressed, go, query, ROOT, tableAddress } from "../lib/navigate.js";
import { showBusy, toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { recall, store } from "../lib/storage.js";
import { known, refusal, t } from "../lib/words.js";
import { Session } from "../net/session.js";
import { OFFLINE } from "../net/socket.js";
import { inBreak, myRules } from "./games.js";
import { forgetSeat, keptSeat, setClaim } from "./kept-seats.js";
import { myName } from "./me.js";

/** @typedef {import("../net/session.js").Entry} Entry */

/** @type {Pace[]} */
const PACES = ["slow", "normal", "fast", "instant"];

/** The last wish for a table, until its screen takes it over. @type {Session | undefined} */
let wish;

/** Where leaving a table leads: home, or to the club whose table it is. */
export const wayOut = { address: ROOT };

export const myPace = () => PACES.find((name) => name === query("pace")) ?? prefs.pace;

/** A seat with strangers or, until some come, with bots. */
export function findTable() {
  enter({ type: "find_table", name: myName(), level: prefs.level, pace: myPace() });
}

/** @param {Partial<Wire.Create>} [wishes] whatever differs from my usual game */
export function openTable(wishes) {
  const pace = myPace();
  enter({ type: "create", name: myName(), level: prefs.level, pace, ...myRules(), ...wishes });
}

/**
 * Leaves the table that I am at for a new one, which takes a connection of its own.
 * @param {Sitting} sitting
 * @param {Partial<Wire.Create>} wishes
 */
export function openAnotherTable(sitting, wishes) {
  if (wish) return;
  if (!sitting.online) return toast(refusal(OFFLINE));
  if (sitting.seat && !inBreak(sitting.table)) toast(t("table_kept"));
  sitting.source.close();
  openTable(wishes);
}

/** Asks to be let in, and goes to the table's address if we are. @param {Entry} entry */
export function enter(entry) {
  if (wish?.entering) return; // a second tap must not take a second seat
  dropWish();
  const session = (wish = new Session(entry));
  if (entry.type !== "knock") showBusy(t("link.connecting"));
  session.follow({
    told(joined) {
      setWatching(entry.type === "watch" ? session.code : "");
      // Going back to a deal's link would deal it again.
      go(tableAddress(session.code), { replace: query("deal") !== null || isHere(session) });
      session.retell(joined);
    },
    ended(why) {
      dropWish();
      turnAway(session, why);
    },
    refused() {},
    lost() {},
  });
}

/** The table that this tab watches, so that a reload goes on watching. @param {string} code */
export const setWatching = (code) => store("watching", code, "sessionStorage");

/** @param {string} code */
const isWatching = (code) => recall("watching", "", "sessionStorage") === code;

/** @param {Session} session */
const isHere = ({ code }) => addressed().place === "t" && addressed().code === code;

export const myWish = () => wish;

/** My wish, while I wait to be let back to a seat. */
export const myKnock = () => (wish?.entry.type === "knock" ? wish : undefined);

export function dropWish() {
  wish?.close();
  wish = undefined;
  showBusy("");
}

/** My place at the table that the address names, if I have one. Any other wish lapses. @param {string} code */
export function sessionAt(code) {
  const granted = wish?.online && wish.code === code ? wish : undefined;
  if (granted) wish = undefined;
  dropWish();
  const token = keptSeat(code)?.token;
  if (granted) return granted;
  if (token) return new Session({ type: "resume", table: code, token });
  return code && isWatching(code) ? new Session({ type: "watch", table: code }) : null;
}

/** @param {Session} session @param {Wire.Error | Wire.Left} why */
export function turnAway(session, why) {
  const { code, entry } = session;
  const left = why.type === "left";
  setWatching("");
  // A table that is damaged or missing may come back with its store, and my seat with it.
  const lost = left ? !why.reason.startsWith("table_") : why.code === "bad_token";
  if (lost && entry.type === "resume" && keptSeat(code)?.token === entry.token) forgetSeat(code);
  // My seat may be on my other device now, so the door must not offer me another hand.
  if (lost && entry.type === "resume" && (!left || why.reason === "replaced")) setClaim(code, true);
  if (left && why.reason === "left") return go(wayOut.address, { replace: true });
  const notice = left ? (known(`left.${why.reason}`) ?? t("left.other")) : refusal(why);
  if (code) return go(tableAddress(code), { replace: isHere(session), notice });
  if (!addressed().place) return go(ROOT, { replace: true, notice });
  toast(notice);
  go(location.href);
}
