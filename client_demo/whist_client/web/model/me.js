// Me: the player that the server knows by this browser's key, and my name.
import { KEPT, onDevice } from "../lib/device.js";
import { addressed, go, ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { redraw } from "../lib/stage.js";
import { forgetAllBut, recall, store } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { endSubscription } from "../net/push.js";
import { socket } from "../net/socket.js";
import { keptSeat } from "./kept-seats.js";
import { hadOldRecord, importOldRecord } from "./old-record.js";
import { GUEST } from "./seats.js";

const SPARES_KEPT = 5;
const ID_LENGTH = 16;
/** All else that is stored belongs to the player, so that no new feature can leave a trace. */
const THE_BROWSERS_OWN = ["prefs", "offered", "appAnswered", "earlierPlayers", "spareKeys", KEPT];

export const me = {
  /** What the server last said. Null before it has, and when the page plays without a player. @type {Wire.Me | null} */
  now: null,
  /** Whether the server knows no player by this browser's key, and can't say why. */
  refused: false,
  /** Called when this browser has lost its player, or has another. */
  changed() {},
  /** Called after each `me`, if this player has notifications anywhere. */
  notified() {},
};

let inCookie = "";
let sparesTried = false;
/** Why the server ended the last connection's key. */
let signedOutFor = "";

/** As it is sent. `nameText` gives it in the reader's language. */
export const myName = () => prefs.name.trim() || GUEST;

/** For `cameo`. */
export const myself = () => ({ kind: "human", name: myName(), portrait: me.now?.portrait });

/** Whether My record has anything to show. */
export const hasRecord = () =>
  Boolean(me.now?.deals || me.now?.daily?.days.length || me.now?.tournaments?.length) ||
  hadOldRecord();

/** What has become of my key, until I have answered that. */
export const keyTrouble = () =>
  me.refused ? "unknown" : recall("signedOut", /** @type {"" | "erased" | "new_key"} */ (""));

const myKey = () => recall("key", "");

/** @param {string} key @param {string} other */
export const samePlayer = (key, other) => key.slice(0, ID_LENGTH) === other.slice(0, ID_LENGTH);

/** Keys that were set aside and not thrown away: one may be right on another day's store. */
const spareKeys = () => recall("spareKeys", /** @type {string[]} */ ([]));

/** @param {string} key */
export function setAside(key) {
  if (key) store("spareKeys", [...new Set([key, ...spareKeys()])].slice(0, SPARES_KEPT));
}

/** With no key the server looks in its cookie, and the device has its one player. @param {string} key @returns {Wire.Hello} */
export function hello(key) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return { type: "hello", key: (!onDevice && key) || null, zone: timeZone };
}

/** The first words on every connection. */
export async function sayHello() {
  const key = myKey();
  const seated = Boolean(keptSeat(addressed().code));
  const answer = await socket.ask(hello(key));
  if (answer.type === "error" && answer.reason !== "unknown_key") return;
  if (myKey() && myKey() !== key) return socket.redial(); // another tab got there first
  const told = signedOutFor;
  signedOutFor = "";
  if (answer.type === "me") {
    store("key", answer.key);
    void importOldRecord();
    return heard(answer);
  }
  const why = answer.detail ?? told;
  if (why !== "erased" && why !== "new_key") return lookForSpare();
  // The new key may be this browser's own, if the answer that brought it was lost.
  for (const spare of spareKeys().filter((each) => why === "new_key" && samePlayer(each, key))) {
    const player = await socket.ask(hello(spare));
    if (player.type === "me") return (become(player), socket.redial());
    if (player.reason !== "unknown_key") return;
  }
  await forgetMe(why, seated || Boolean(told));
  toast(t(`signed_out.${why}`));
}

/** The key was voided from elsewhere, perhaps by another tab that has the new one. @param {Wire.SignedOut} news */
export function heedSignOut({ reason }) {
  signedOutFor = reason;
  if (reason === "erased") setPrefs({ name: "" });
  socket.redial();
}

/** Every tab of a browser is the same player. @param {StorageEvent} event */
export function heedOtherTab({ key }) {
  if (key === "whist.prefs") prefs.name = recall("prefs", { name: "" }).name ?? "";
  if (key === "whist.key" && myKey() && me.now && myKey() !== me.now.key) socket.redial();
}

async function lookForSpare() {
  setPlayer(null, true);
  for (const key of sparesTried ? [] : spareKeys()) {
    sparesTried = true;
    const spare = await socket.ask(hello(key));
    if (spare.type === "me") return become(spare);
  }
}

/** Drops all that this browser holds of its player. @param {string[]} but */
function forgetPlayer(but = []) {
  const key = myKey();
  if (recall("usedDevice", false) && !but.includes("usedDevice")) {
    void import("../lib/rows.js").then(({ deleteRows }) => deleteRows(ROOT));
  }
  endSubscription().catch(() => {});
  forgetAllBut([...THE_BROWSERS_OWN, ...but]);
  store(
    "spareKeys",
    spareKeys().filter((spare) => !samePlayer(spare, key)),
  );
  setPrefs({ name: "" });
}

/**
 * After my key has ended: keeps nothing, and goes on as a new player.
 * @param {ReturnType<typeof keyTrouble>} why what is left to tell
 * @param {boolean} goHome
 */
export async function forgetMe(why, goHome) {
  if (goHome) go(ROOT, { replace: true });
  forgetPlayer();
  store("signedOut", why);
  me.now = null;
  await greetAsNew();
}

async function greetAsNew() {
  await putInCookie("");
  socket.redial();
  Object.assign(me, { now: null, refused: false });
  me.changed();
  redraw();
}

/** Makes this browser that player. @param {Wire.Me} player */
export function become(player) {
  if (!samePlayer(myKey(), player.key)) setAside(myKey());
  // Other tabs see each write by itself, and sign out if the key is in neither place.
  store("key", player.key);
  const others = spareKeys().filter((key) => key !== player.key);
  store("spareKeys", others);
  heard(player);
}

/** The same by my own choice, so nothing of the last player passes to this one. @param {Wire.Me} player */
export function switchTo(player) {
  const unknown = me.refused ? myKey() : "";
  // Typed, counted or played here, and stored nowhere else.
  forgetPlayer(["hallList", "record", ...(unknown ? ["usedDevice"] : [])]);
  setAside(unknown);
  become(player);
  socket.redial();
}

/** Accepts being a new player. A key that the server merely doesn't know is set aside. */
export async function startAfresh() {
  store("signedOut", "");
  if (!me.refused) return redraw();
  setAside(myKey());
  store("key", "");
  store("sharedName", "");
  await greetAsNew();
}

/**
 * Gives a command that is answered by `me`, as soon as there is a connection.
 * @param {Wire.AskMe | Wire.Rename | Wire.GiveUp | Wire.Learned | Wire.ChoosePortrait | Wire.Subscribe | Wire.Unsubscribe} command
 * @param {AbortSignal} signal
 */
export async function askAsMe(command, signal = new AbortController().signal) {
  const answer = await socket.insist(command, signal);
  if (answer.type === "me" && answer.key === myKey()) heard(answer);
  return answer;
}

/** @param {Wire.Me | null} now @param {boolean} refused */
function setPlayer(now, refused) {
  const another = refused !== me.refused || (now && me.now && !samePlayer(now.key, me.now.key));
  Object.assign(me, { now, refused });
  if (another) me.changed();
  redraw();
}

/** @param {Wire.Me} player */
function heard(player) {
  setPlayer(player, false);
  if (player.subscriptions?.length || "subscription" in recall("push", {})) me.notified();
  if (player.key !== inCookie) void putInCookie(player.key);
  if (player.name && player.name !== recall("sharedName", "")) {
    store("sharedName", player.name); // it was changed on another device
    setPrefs({ name: player.name === GUEST ? "" : player.name });
  }
}

/** Tells my other devices, and every table where I sit, of the name that I have typed. */
export async function shareName() {
  const name = myName();
  if (name === (me.now?.name ?? GUEST)) return;
  if (!me.now) return void socket.send({ type: "rename", name }); // at least at this table
  const answer = await socket.ask({ type: "rename", name });
  if (answer.type !== "me") return;
  store("sharedName", answer.name);
  heard(answer);
}

/** The server's cookie outlives a browser's clearing of what scripts have stored. @param {string} key */
async function putInCookie(key) {
  inCookie = key;
  if (onDevice) return;
  const reply = await fetch(`${ROOT}key`, { method: "POST", body: key }).catch(() => null);
  if (!reply?.ok) inCookie = "";
}
