// Going between the server and the device as the signal comes and goes.
import { EITHER_WAY, isKept, isSite, onDevice, playOnDevice, serverless } from "../lib/device.js";
import { addressed, ROOT } from "../lib/navigate.js";
import { showOffer } from "../lib/offer.js";
import { openRows } from "../lib/rows.js";
import { panelIsOpen } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { keepPage } from "../net/downloads.js";
import { socket } from "../net/socket.js";
import { myWish } from "./entering.js";
import { askAsMe, me } from "./me.js";

const LOOK_MS = 4000;
/** A signal that carries a small request but not the page must not keep the page reloading. */
const BETWEEN_RETURNS_MS = 60_000;
/** Screens that can be loaded again with nothing lost. */
const AT_REST = ["", "record", "offline"];

export function start() {
  if ("serviceWorker" in navigator && !isSite) keepPage().catch(() => {}); // tried at each visit
  if (serverless && !isSite) setInterval(lookForSignal, LOOK_MS);
  if (onDevice) return;
  socket.onChange = (failures) => (failures ? offerDevice(failures) : void backOnline());
  if (socket.online) void backOnline();
}

/** @param {number} failures */
function offerDevice(failures) {
  const { place } = addressed();
  if (failures < 2 || !isKept() || !["t", ...EITHER_WAY].includes(place)) return;
  const wish = myWish()?.entry;
  if (!place && wish?.type === "create" && !wish.wait && !wish.deal_code) return playOnDevice();
  const text = t(place === "t" ? "device.offer.table" : "device.offer");
  showOffer({ text, action: "play-offline", label: t("device.play"), act: playOnDevice });
}

async function lookForSignal() {
  const busy = () =>
    document.hidden ||
    panelIsOpen() ||
    (onDevice && myWish()) ||
    !AT_REST.includes(addressed().place);
  const returned = Number(recall("returnedAt", "0", "sessionStorage"));
  if (busy() || Math.abs(Date.now() - returned) < BETWEEN_RETURNS_MS) return;
  const signal = AbortSignal.timeout(LOOK_MS / 2);
  const health = await fetch(`${ROOT}healthz`, { cache: "no-store", signal }).catch(() => null);
  if (!health?.ok || busy()) return;
  store("returnedAt", String(Date.now()), "sessionStorage");
  location.reload();
}

async function backOnline() {
  showOffer(null);
  if (!recall("usedDevice", false)) return;
  const added = await navigator.locks.request(`whist outbox ${ROOT}`, sendDeals).catch(() => 0);
  if (added) void askAsMe({ type: "me" }).then(() => me.changed());
}

/** A deal leaves the device once the server has it, or has found it impossible. */
async function sendDeals() {
  const rows = await openRows(ROOT);
  let added = 0;
  for (const [key, bytes] of await rows.read("outbox/")) {
    /** @type {Wire.AddDeal} */
    const deal = JSON.parse(new TextDecoder().decode(bytes));
    const answer = await socket.ask(deal);
    if (answer.type === "error" && answer.code !== "bad_message") break;
    await rows.write([[key]]);
    added += 1;
  }
  rows.close();
  return added;
}
