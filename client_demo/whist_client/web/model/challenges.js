// My dailies and my challenges with friends, as `me` tells of them.
import { go } from "../lib/navigate.js";
import { language } from "../lib/words.js";
import { socket } from "../net/socket.js";
import { askAsMe, me } from "./me.js";
import { tournamentAddress } from "./tournament.js";

const FRESH_MS = 30_000;
const DAY_MS = 86_400_000;
/** A daily is sure to be kept for this long. */
const DAYS_KEPT = 7;

/** @param {string} code */
export const challengeAddress = (code) => tournamentAddress("challenge", code);

/** Straight to the cards, with no page before them. @param {string} code */
export const playChallenge = (code, replace = false) =>
  go(`${challengeAddress(code)}?play`, { replace });

/** A daily has the same date all over the world. @param {string} day @param {Intl.DateTimeFormatOptions} [form] */
export const dayText = (day, form = { day: "numeric", month: "long" }) =>
  new Date(day).toLocaleDateString(language(), { ...form, timeZone: "UTC" });

/** @param {string} day */
export const isKept = (day) =>
  Date.parse(me.now?.daily?.today ?? day) - Date.parse(day) < DAYS_KEPT * DAY_MS;

/** By my own calendar. @param {string} day */
export function isOver(day) {
  const { today = day, next_at = Infinity } = me.now?.daily ?? {};
  return day < today || (day === today && Date.now() / 1000 >= next_at);
}

/** An earlier day's deals that I began and can still finish. */
export function unfinishedDay() {
  const { days = [], today = "" } = me.now?.daily ?? {};
  const left = days.filter(({ day, played }) => day < today && played < 4 && isKept(day));
  return left[left.length - 1];
}

/** The latest first. */
export const myChallenges = () =>
  (me.now?.tournaments ?? []).filter(({ format }) => format === "challenge");

/**
 * Asks for `me` now and then, so that midnight and friends' results show by themselves.
 * @param {AbortSignal} signal
 * @param {() => boolean} [wanted]
 */
export function keepFresh(signal, wanted = () => true) {
  function ask() {
    if (!document.hidden && socket.online && wanted()) void askAsMe({ type: "me" }, signal);
  }
  const timer = setInterval(ask, FRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ask, { signal });
}
