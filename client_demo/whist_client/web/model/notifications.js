// Being called in this browser, by Web Push. It is only ever turned on by a tap.
import { serverless } from "../lib/device.js";
import { toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { language, refusal, t } from "../lib/words.js";
import { keepPage } from "../net/downloads.js";
import { endSubscription, pushWorker } from "../net/push.js";
import { socket } from "../net/socket.js";
import { askAsMe, me } from "./me.js";

/** The choice that is being carried out. @type {boolean | null} */
let choosing = null;
/** The key under which this page has made sure of its subscription. */
let checkedFor = "";

/** What the server was last asked for. It is empty while they are off. */
const asked = () => recall("push", /** @type {Partial<Wire.Subscribe>} */ ({}));

/** It needs HTTPS and, on an iPhone, the page on the home screen. */
export const canNotify = () =>
  Boolean(!serverless && me.now && "PushManager" in window && "Notification" in window) &&
  // eslint-disable-next-line compat/compat -- the line above has looked for it
  Notification.permission !== "denied";

export const isNotified = () => choosing ?? Boolean(asked().subscription);

/** @param {boolean} on */
export async function setNotified(on) {
  if (choosing !== null) return;
  choosing = on;
  redraw();
  const trouble = await (on ? turnOn() : turnOff()).catch(() => t("notify.failed"));
  choosing = null;
  if (trouble) toast(trouble);
  redraw();
}

/** @returns {Promise<string | void>} what went wrong */
async function turnOn() {
  // First, since a browser asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return t("notify.refused");
  await keepPage();
  const answer = await socket.insist({ type: "push_key" }, new AbortController().signal);
  if (answer.type === "error") return refusal(answer);
  await endSubscription(); // one that is left over may have another server's key
  const options = { userVisibleOnly: true, applicationServerKey: answer.key };
  return tellServer(await (await pushWorker())?.pushManager.subscribe(options));
}

async function turnOff() {
  const endpoint = asked().subscription?.endpoint;
  store("push", {});
  if (endpoint) void askAsMe({ type: "unsubscribe", endpoint });
  await endSubscription();
}

/** @param {PushSubscription | undefined} made */
async function tellServer(made) {
  if (!made) return t("notify.failed");
  const subscription = /** @type {Wire.PushSubscription} */ (made.toJSON());
  /** @type {Wire.Subscribe} */
  const command = { type: "subscribe", subscription, language: language() };
  checkedFor = me.now?.key ?? "";
  const answer = await askAsMe(command);
  if (answer.type === "error") return refusal(answer);
  store("push", command);
}

/** After every `me`, which also begins each connection. */
export async function keepInStep() {
  if (document.hidden) tellVisibility();
  const { subscription } = asked();
  if (!subscription || !me.now || checkedFor === me.now.key) return;
  checkedFor = me.now.key;
  const made = await (await pushWorker())?.pushManager.getSubscription();
  // The browser may have ended or changed it, and a new key ends it at the server.
  if (!made) await turnOff();
  else if (!me.now?.subscriptions?.includes(made.endpoint)) await tellServer(made);
  redraw();
}

function tellVisibility() {
  if (me.now?.subscriptions?.length) socket.send({ type: "visibility", hidden: document.hidden });
}

document.addEventListener("visibilitychange", async () => {
  tellVisibility();
  const { subscription, language: told } = asked();
  if (!subscription) return;
  if (told !== language()) {
    /** @type {Wire.Subscribe} */
    const command = { type: "subscribe", subscription, language: language() };
    if ((await askAsMe(command)).type === "me" && asked().subscription) store("push", command);
  }
  const shown = document.hidden ? [] : await (await pushWorker())?.getNotifications();
  for (const notification of shown ?? []) notification.close();
});
