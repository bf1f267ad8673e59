// Starts the page, and shows whatever the address bar names. Only this file imports screens.
import "./modules.js";
import { addressIsOnDevice, EITHER_WAY, isKept, onDevice, serverless } from "./lib/device.js";
import { load, whole } from "./lib/load.js";
import { addressed, dealCodeIn, dropQuery, go, query, ROOT, startRouting } from "./lib/navigate.js";
import { applyLooks, prefs, setPrefs } from "./lib/prefs.js";
import { loadPanel, show, waitingScene } from "./lib/stage.js";
import { language, pickLanguage, setLanguage } from "./lib/words.js";
import { openTable, sessionAt, turnAway } from "./model/entering.js";
import { heedOtherTab, heedSignOut, me, sayHello } from "./model/me.js";
import { rivalInAddress, setRival } from "./model/rival.js";
import { socket } from "./net/socket.js";
import { homeScene } from "./screens/home/home.js";
import { tableScene } from "./screens/table/table.js";

/** @typedef {{ screen(visit: Visit): Scene }} ScreenModule */

/** Screens that are fetched on first use, by the path's first part. @type {Record<string, (code: string) => Promise<ScreenModule>>} */
const LAZY = {
  t: () => import("./screens/door/door.js"),
  c: () => import("./screens/challenge/challenge.js"),
  d: () => import("./screens/drive/drive.js"),
  club: () => import("./screens/club/club.js"),
  record: () => import("./screens/record/record.js"),
  offline: () => import("./screens/offline/offline.js"),
  learn: (code) =>
    ["PRACTICE", "AGAIN"].includes(code)
      ? import("./screens/practice/practice.js")
      : import("./screens/lessons/lessons.js"),
};

const NEEDS_PLAYER = ["c", "d", "club", "record"];

const KEEP_PAGE_AFTER_MS = 3000;

let visits = 0;

/** @param {string} notice why the last screen was left, if it was not by choice */
async function route(notice) {
  const visit = ++visits;
  const { place, code } = addressed();
  const session = sessionAt(place === "t" && !notice ? code : "");
  if (session) return showTable(session);
  const isElsewhere = !EITHER_WAY.includes(place) && addressIsOnDevice() !== onDevice;
  if (isElsewhere && !notice) return location.reload();
  if (!Object.hasOwn(LAZY, place)) return showHome(notice);
  show(waitingScene);
  const module = await load(
    me.refused && NEEDS_PLAYER.includes(place)
      ? import("./screens/no-player/no-player.js")
      : LAZY[place](code),
  );
  if (visit !== visits) return;
  show(() => (module ? module.screen({ code, notice, tableScene }) : waitingScene(true)));
}

/** @param {import("./net/session.js").Session} session */
function showTable(session) {
  show(() => tableScene(session, { ended: (why) => turnAway(session, why) }));
}

/** @param {string} notice */
function showHome(notice) {
  show(() => homeScene(notice));
  if (query("device") !== null) return (dropQuery("device"), openTable());
  const board = query("board");
  if (board !== null) return void loadPanel(import("./panels/review/review.js"), { board }, 1);
  const dealCode = query("deal");
  if (dealCode === null) return;
  setRival(rivalInAddress());
  openTable({ deal_code: dealCodeIn(dealCode) });
}

/** A link from My devices. Its key is after the #, which no server is sent, and leaves the address at once. */
async function takeKey() {
  const { hash } = location;
  if (!hash.startsWith("#key=")) return;
  go(ROOT, { replace: true });
  const module = await load(import("./panels/adopting.js"));
  void module?.adopt(module.keyIn(hash));
}

/** A link's language is chosen for good, and then leaves the address. */
async function chooseLanguage() {
  const linked = query("lang");
  await setLanguage(pickLanguage([linked, prefs.language, ...navigator.languages]));
  if (linked === null) return;
  if (linked.toLowerCase().startsWith(language())) setPrefs({ language: language() });
  dropQuery("lang");
}

/** Somebody who has never kept the game needs none of this before the first cards. */
function startOffline() {
  const start = (/** @type {Promise<{ start(): void }>} */ importing) =>
    importing.then((module) => module.start(), console.warn);
  if (isKept() || serverless) void start(whole(import("./model/offline.js")));
  else setTimeout(() => start(import("./model/offline.js")), KEEP_PAGE_AFTER_MS);
}

/** `?events`. It listens before its drawer has come, so as to show the first words too. */
async function showEvents() {
  /** @type {Array<["sent" | "received", { type: string }]>} */
  const early = [];
  socket.tap = (...passed) => early.push(passed);
  await languageChosen;
  const module = await load(import("./panels/events.js"));
  socket.tap = undefined;
  module?.openDrawer(early);
}

/** As boot.js hears of a file that failed. */
const offerRetry = () => document.querySelector("script")?.dispatchEvent(new Event("error"));

applyLooks();
me.changed = () => {
  if (visits && NEEDS_PLAYER.includes(addressed().place)) go(location.href);
};
me.notified = () =>
  import("./model/notifications.js").then((module) => module.keepInStep()).catch(console.warn);
const languageChosen = chooseLanguage();
if (query("events") !== null) showEvents().catch(offerRetry);
socket.start(sayHello, heedSignOut);
addEventListener("storage", heedOtherTab);
addEventListener("hashchange", takeKey);
languageChosen.then(() => (startRouting(route), takeKey(), startOffline()), offerRetry);
