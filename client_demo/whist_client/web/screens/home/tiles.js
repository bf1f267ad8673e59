// Today's deals, and the two doors of the home page.
import { serverless } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel } from "../../lib/stage.js";
import { percentText, t } from "../../lib/words.js";
import { me } from "../../model/me.js";
import { tile } from "./tile.js";

export function tiles() {
  return h(
    "div.home-tiles",
    null,
    !serverless && dailyTile(),
    !serverless && tile("people.tile", "people", () => loadPanel(import("./people.js"))),
    tile("learning.tile", "rules", () => loadPanel(import("./learning.js"))),
  );
}

/** Whoever has played a daily before needs no page before the cards. */
function dailyTile() {
  const { days = [], today, streak = 0 } = me.now?.daily ?? {};
  const mine = days.find(({ day }) => day === today);
  const state =
    typeof mine?.percent === "number"
      ? t("tile.daily.done", { percent: percentText(mine.percent) })
      : mine && t("tile.daily.begun", { n: mine.played });
  const note = [state ?? t("tile.daily.note"), streak > 1 && t("daily.streak", { n: streak })];
  const open = () => go(`${ROOT}c/daily${days.length ? "?play" : ""}`);
  return tile("daily.tile", "calendar", open, note.filter(Boolean).join(" · "));
}
