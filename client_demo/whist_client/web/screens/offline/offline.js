// Keeping the game on this device, and taking it off again.
import { canKeep, isKept, isSite, keptParts, onDevice, serverless } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { ROOT } from "../../lib/navigate.js";
import { speak } from "../../lib/notices.js";
import { piecesOf, sizeOf } from "../../lib/pieces.js";
import { deleteRows } from "../../lib/rows.js";
import { redraw } from "../../lib/stage.js";
import { forgetAllBut } from "../../lib/storage.js";
import { language, levelName, listOf, t } from "../../lib/words.js";
import { keepPage, keepPart, listing, removeDownloads } from "../../net/downloads.js";
import { linkTo } from "../../panels/everywhere.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";

/** @typedef {import("../../lib/pieces.js").Listing} Listing */

/** It goes on while other screens are shown. @type {{ name: string, share: number, stop: AbortController } | undefined} */
let download;
/** The download that last broke off, and why. @type {{ name: string, why: Phrase } | undefined} */
let broken;

/** @returns {Scene} */
export function screen() {
  /** Null if it can't be had. @type {Listing | null | undefined} */
  let listed;
  if (canKeep) {
    void listing()
      .catch(() => null)
      .then((found) => ((listed = found ?? null), redraw()));
  }
  function papers() {
    if (!canKeep || listed === null) return h("p.paper", null, t(whyNot()));
    if (!listed) return h("p.paper", null, t("loading"));
    return [game(listed), isKept() && search(listed), isKept() && !download && removing()];
  }
  const view = () =>
    h(
      "main.lounge.offline",
      null,
      banner(t("offline"), ""),
      h("div.hall", null, papers(), h("div.links", null, linkTo("home"))),
    );
  return { title: () => `${t("offline")} · ${t("title")}`, view };
}

/** @returns {Phrase} */
function whyNot() {
  if (!isSecureContext) return "device.needs_https";
  if (canKeep) return "offline.needs_signal";
  return document.documentElement.dataset.offlinePlay ? "offline.old_browser" : "offline.not_here";
}

/** @param {Listing} listed */
function game(listed) {
  const ready = h("p.kept", { "data-show": "offline-ready" }, t("offline.ready"));
  return h(
    "section.paper",
    { key: "game" },
    h("h2", { tabindex: -1 }, t("offline.game")),
    h("p", null, t("offline.game.help")),
    !isSite && h("p.quiet", null, t("offline.game.record")),
    isKept() ? ready : keeping(listed, "game", "keep-offline"),
  );
}

/** @param {Listing} listed */
function search(listed) {
  const levels = listOf(listed.parts.search.levels.map(levelName));
  const ready = h("p.kept", { "data-show": "search-ready" }, t("offline.search.ready"));
  return h(
    "section.paper",
    { key: "search" },
    h("h2", null, t("offline.search")),
    h("p", null, t("offline.search.help", { levels })),
    "search" in keptParts() ? ready : keeping(listed, "search", "keep-search"),
  );
}

/** @param {Listing} listed @param {"game" | "search"} name @param {string} action */
function keeping(listed, name, action) {
  if (download?.name === name) {
    const { share, stop } = download;
    return [
      h("progress", { value: share, "aria-label": t("device.loading") }),
      button("stop-download", t("offline.stop"), () => stop.abort(), { "data-focus": true }),
    ];
  }
  if (serverless && !isSite) return h("p.quiet", null, t("offline.needs_signal"));
  const megabytes = sizeOf(piecesOf(listed.parts[name])) / 1e6;
  const size = megabytes.toLocaleString(language(), { maximumFractionDigits: 1 });
  const why = broken?.name === name && broken.why;
  const label = why ? t("offline.carry_on") : t(`offline.${name}.keep`, { size });
  return [
    why && noticeLine(t(why)),
    button(`${action}.primary`, label, () => keep(name), { "data-focus": true }),
  ];
}

/** @param {"game" | "search"} name */
async function keep(name) {
  const mine = (download = { name, share: 0, stop: new AbortController() });
  broken = undefined;
  redraw();
  try {
    await keepPage();
    const progress = (/** @type {number} */ share) => ((mine.share = share), redraw());
    await keepPart(await listing(), name, progress, mine.stop.signal);
    void navigator.storage?.persist?.();
    speak(t(name === "game" ? "offline.ready" : "offline.search.ready"));
    if (onDevice) location.reload(); // the running server has yet to get it
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!mine.stop.signal.aborted) broken = { name, why: full ? "offline.full" : "offline.broken" };
    else if (name === "game") await removeDownloads();
  }
  download = undefined;
  redraw();
}

function removing() {
  async function remove() {
    await removeDownloads();
    if (onDevice) location.reload();
    redraw();
  }
  async function erase() {
    if (!(await confirmFirst(t("offline.erase"), t("offline.erase.help"), t("offline.erase"))))
      return;
    forgetAllBut([]);
    await deleteRows(ROOT);
    location.assign(ROOT);
  }
  const [help, control] = isSite
    ? [t("offline.erase.help"), button("erase-device", t("offline.erase"), erase)]
    : [t("offline.remove.help"), button("remove-offline", t("offline.remove"), remove)];
  return h("section.paper", { key: "remove" }, h("p", null, help), control);
}
