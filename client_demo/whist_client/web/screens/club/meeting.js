// When the club next meets: for all to see and put in a calendar, and for organisers to set.
import { h } from "../../lib/dom.js";
import { fileName, saveFile } from "../../lib/files.js";
import { ROOT } from "../../lib/navigate.js";
import { toast } from "../../lib/notices.js";
import { closePanel, openPanel, redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { clubRefusal } from "../../model/club.js";
import { meetingText } from "../../model/club-plans.js";
import { socket } from "../../net/socket.js";
import { button, dropDown, toggle } from "../../parts/controls.js";
import { notifySwitch } from "../../parts/notify-switch.js";
import { deed, section } from "../../parts/papers.js";

const myZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {Club} club */
export function meeting(club) {
  const { meeting: plan, next_meeting: next } = club.seen;
  const change = () => openPanel(meetingPanel(club));
  return section(
    t("club.meeting"),
    plan && next ? when(plan, next) : h("p.quiet", null, t("club.meeting.none")),
    h(
      "div.actions",
      null,
      Boolean(next) && deed("calendar", "calendar", t("club.calendar"), () => saveCalendar(club)),
      club.organising &&
        button("set-meeting", t(next ? "club.meeting.change" : "club.meeting.set"), change),
    ),
    notifySwitch(),
  );
}

/** @param {Wire.Meeting} plan @param {number} next */
function when({ weekly, zone }, next) {
  const [mine, theirs] = [meetingText(next), meetingText(next, zone)];
  const notes = [
    weekly && t("club.meeting.weekly"),
    mine !== theirs && t("club.meeting.there", { when: theirs, zone }),
  ].filter(Boolean);
  return h(
    "p.club-when",
    { "data-show": "meeting" },
    h("b", null, mine),
    " ",
    h("small", null, notes.join(" · ")),
  );
}

/** @param {Club} club */
async function saveCalendar(club) {
  const answer = await socket.ask({ type: "club_calendar", base: ROOT });
  if (answer.type === "error") return toast(clubRefusal(answer));
  saveFile(
    `${fileName(club.seen.title, t("club"))}.ics`,
    answer.text,
    "text/calendar;charset=utf-8",
  );
}

/** @param {Club} club @returns {Panel} */
function meetingPanel(club) {
  const { meeting: old, next_meeting: next } = club.seen;
  let { zone, weekly = false } = old ?? { zone: myZone(), weekly: true };
  // Swedish writes a date as the field wants it.
  const day = new Date(next ? next * 1000 : Date.now()).toLocaleDateString("sv", {
    timeZone: zone,
  });
  const start = { date: day, time: old?.start.split("T")[1] ?? "19:30" };
  const zones = [...new Set([zone, ...Intl.supportedValuesOf("timeZone")])];
  /** @param {"date" | "time"} type */
  function field(type) {
    const oninput = (/** @type {any} */ event) => (start[type] = event.target.value);
    const input = h("input", { type, name: type, required: true, value: start[type], oninput });
    return h("label.field", { key: type }, h("span", null, t(`club.meeting.${type}`)), input);
  }
  /** @param {Wire.Meeting | null} meeting */
  async function save(meeting) {
    if (await club.give({ type: "configure_club", meeting })) closePanel();
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    void save({ ...old, start: `${start.date}T${start.time.slice(0, 5)}`, zone, weekly });
  }
  const options = zones.map((name) => [name, name.replaceAll("_", " ")]);
  const view = () =>
    h(
      "form.club-form",
      { onsubmit },
      field("date"),
      field("time"),
      toggle("weekly", t("club.meeting.weekly"), weekly, (on) => ((weekly = on), redraw())),
      dropDown("zone", t("club.meeting.zone"), options, zone, (name) => (zone = name)),
      h("button.button.primary", { "data-action": "save-meeting" }, t("club.save")),
      old && button("no-meeting", t("club.meeting.clear"), () => save(null)),
    );
  return { title: () => t("club.meeting"), view };
}
