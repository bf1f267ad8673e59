// Becoming the player of a link from another device.
import { toast } from "../lib/notices.js";
import { store } from "../lib/storage.js";
import { refusal, t } from "../lib/words.js";
import { become, me } from "../model/me.js";
import { isolated } from "../model/seats.js";
import { socket } from "../net/socket.js";
import { confirmFirst } from "../parts/confirm.js";

/** The key in a link, to this server's old address too, or by itself. Print may have broken its line. @param {string} text */
export const keyIn = (text) =>
  text.replace(/\s/g, "").match(/(?:key=|^)([\da-f]{16}[\w-]{32})/)?.[1];

/** At no table. It always asks, so that a stranger's link changes nothing unseen. @param {string} [key] */
export async function adopt(key) {
  if (!key) return toast(t("devices.paste.wrong"));
  const other = await socket.insist({ type: "hello", key }, new AbortController().signal);
  if (other.type === "error") return toast(refusal(other));
  const mine = me.now;
  if (mine?.key === key) return toast(t("adopt.already"));
  socket.redial(); // this browser is still who it was
  const same = mine?.key.slice(0, 16) === key.slice(0, 16);
  const warning = [
    other.name && t("adopt.named", { name: isolated(other.name) }),
    t("adopt.deals", { n: other.deals }),
    mine && !same && (mine.deals || mine.tables.length) && t("adopt.replaces", { n: mine.deals }),
  ];
  const text = warning.filter(Boolean).join(" ");
  if (!(await confirmFirst(t("adopt.ask"), text, t("adopt.yes")))) return;
  store("seats", []);
  store("sharedName", "");
  if (mine) store("key", key); // given up knowingly, so it is not kept as a spare
  become(other);
  socket.redial();
  toast(t("adopt.done"));
}
