// Where a club's members are to be found, and when they next meet.
import { language } from "../lib/words.js";

const HOUR = 3600;
/** For so long after it is opened, a drive is tonight's. */
const TONIGHT = 12 * HOUR;

/** One that was opened ahead counts from an hour before the meeting. @param {Wire.Club} club @param {number} now Unix time */
export function tonightsDrive({ drives = [], next_meeting: meeting, tables = [] }, now) {
  const latest = drives.at(-1);
  const meets = meeting && now > meeting - HOUR;
  return latest &&
    (meets || (now < latest.at + TONIGHT && !tables.length) || now < latest.at + HOUR)
    ? latest
    : undefined;
}

/** The one that the server would take me to: a seat first, and then the fullest. @param {Wire.Club} club */
export function bestTable({ tables = [] }) {
  const open = tables.filter(({ room }) => room === "seat" || room === "cut_in");
  const worth = (/** @type {Wire.ClubTable} */ { room, names }) =>
    (room === "seat" ? 10 : 0) + names.length;
  return open.sort((one, other) => worth(other) - worth(one))[0];
}

/** By the reader's own clock, unless a zone is named. @param {number} at Unix time @param {string} [timeZone] */
export function meetingText(at, timeZone) {
  return new Date(at * 1000).toLocaleString(language(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
    timeZone,
  });
}

/** @param {number} at Unix time */
export const dayText = (at) =>
  new Date(at * 1000).toLocaleDateString(language(), { dateStyle: "medium" });
