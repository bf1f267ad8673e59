// Becoming the player of a link from another device, and getting the earlier one back.
import { h } from "../lib/dom.js";
import { go, ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { listOf, refusal, t } from "../lib/words.js";
import { askAsMe, hello, me, samePlayer, switchTo } from "../model/me.js";
import { isolated } from "../model/seats.js";
import { socket } from "../net/socket.js";
import { confirmFirst } from "../parts/confirm.js";
import { entryLine, noticeLine } from "../parts/controls.js";

/** @typedef {Pick<Wire.Me, "key" | "name" | "deals">} Earlier */

/** The players whom a link has replaced in this browser. */
export const earlierPlayers = () => recall("earlierPlayers", /** @type {Earlier[]} */ ([]));

/** The key in a link, to this server's old address too, or by itself. Print may have broken its line. @param {string} text */
export const keyIn = (text) =>
  text.replace(/\s/g, "").match(/(?:key=|^)([\da-f]{16}[\w-]{32})/)?.[1];

/** All that a player has, in words. @param {Wire.Me} player */
export function belongings({ deals, tables, lessons, daily, tournaments = [] }) {
  const drives = tournaments.filter(({ format }) => format === "drive");
  const organised = drives.filter(({ organising }) => organising).length;
  const counts = /** @type {const} */ ([
    ["organised", organised],
    ["drives", drives.length - organised],
    ["deals", deals],
    ["seats", tables.length],
    ["challenges", tournaments.length - drives.length],
    ["dailies", daily?.days.length ?? 0],
    ["lessons", lessons.length],
  ]);
  return counts.filter(([, n]) => n).map(([kind, n]) => t(`owns.${kind}`, { n }));
}

/**
 * At no table. It always asks, so that a stranger's link changes nothing unseen.
 * @param {string} [key]
 */
export async function adopt(key) {
  if (!key) return toast(t("devices.paste.wrong"));
  await askAsMe({ type: "me" });
  const mine = me.now;
  if (mine?.key === key) return toast(t("adopt.already"));
  const other = await socket.insist(hello(key), new AbortController().signal);
  socket.redial(); // this browser is still who it was
  if (other.type === "error") return toast(refusal(other));
  const left = mine && !samePlayer(mine.key, key) ? belongings(mine) : [];
  const warning = [
    other.name && t("adopt.named", { name: isolated(other.name) }),
    t("adopt.deals", { n: other.deals }),
    left.length && t("adopt.replaces", { things: listOf(left) }),
  ];
  const text = warning.filter(Boolean).join(" ");
  if (!(await confirmFirst(t("adopt.ask"), text, t("adopt.yes")))) return;
  const kept = mine && left.length ? [{ key: mine.key, name: mine.name, deals: mine.deals }] : [];
  const others = earlierPlayers().filter((each) => !samePlayer(each.key, key));
  store("earlierPlayers", [...kept, ...others]);
  store("appAnswered", true);
  switchTo(other);
  toast(t("adopt.done"));
}

/** Gets up from any table to adopt the key, and then comes back. @param {string} key */
export async function adoptHere(key) {
  const here = location.href;
  go(ROOT);
  await adopt(key);
  if (here !== ROOT) go(here, { replace: true });
}

let wrongPaste = false;

/** The field for a private link. */
export function linkEntry() {
  /** @param {string} text */
  function paste(text) {
    const key = keyIn(text);
    wrongPaste = !key;
    redraw();
    if (key) void adoptHere(key);
    return Boolean(key);
  }
  const field = entryLine("device-link", t("devices.paste.label"), t("devices.paste.use"), paste);
  const oninput = () => ((wrongPaste = false), redraw());
  return [h("div", { oninput }, field), wrongPaste && noticeLine(t("devices.paste.wrong"))];
}
