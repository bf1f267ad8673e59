// Those who wait to cut in: their portraits, when their turn comes, and the news of them.
import { h } from "../../lib/dom.js";
import { speak, toast } from "../../lib/notices.js";
import { sound } from "../../lib/sound.js";
import { known, listOf, t } from "../../lib/words.js";
import { hasRubbers, inBreak } from "../../model/games.js";
import { isAbsent, waiterName } from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";

/** @param {Sitting} sitting */
export function bench({ table: { waiting = [] }, may }) {
  const places = waiting.map((waiter) =>
    h(
      "span.waiter",
      {
        key: waiter.person.id,
        "data-absent": isAbsent(waiter.player),
        "data-team": waiter.person.id === may.person ? "ours" : "theirs",
      },
      cameo(waiter.player),
      h("b.abridged", { translate: "no" }, waiterName(waiter)),
      isAbsent(waiter.player) && h("span.unseen", null, ` ${known("status.away")} `),
    ),
  );
  return (
    places.length > 0 &&
    h("div.bench", { "data-show": "waiting" }, h("span", null, t("waiting")), " ", places)
  );
}

/** When I come in. @param {Wire.Snapshot} table */
export function turnText(table) {
  const when = inBreak(table) ? "next" : table.phase === "waiting" ? "first" : "after";
  return t(`waiting.${when}.${hasRubbers(table.settings) ? "rubber" : "game"}`);
}

/** In place of my cards. @param {Sitting} sitting */
export const myTurn = ({ table }) => h("p.my-turn", { "data-show": "my-turn" }, turnText(table));

/** Between deals: when I come in, or who does. @param {Sitting} sitting */
export function whoComesIn({ table, waits }) {
  const coming = (table.waiting ?? []).filter(({ player }) => !isAbsent(player)).map(waiterName);
  const others = inBreak(table) && coming.length > 0;
  const text = waits ? turnText(table) : others && t("waiting.coming", { names: listOf(coming) });
  return text && h("p.notice", { "data-show": "my-turn" }, text);
}

/** @param {Sitting} sitting */
export function announceMyPlace(sitting) {
  const { seat, table, moved } = sitting;
  sitting.moved = false;
  if (!moved) return void (sitting.waits && speak(turnText(table)));
  sound(seat ? "turn" : "arrival");
  toast(seat ? t("waiting.in", { seat: t(`seat.${seat}`) }) : t("waiting.out"));
}

/** @param {Sitting} sitting @param {Wire.Waiter[]} before @param {Wire.Snapshot["people"]} seated who sat a moment ago */
export function announceWaiters({ table, may }, before, seated = {}) {
  const known = new Set([may.person, ...before.map(({ person }) => person.id)]);
  for (const waiter of (table.waiting ?? []).filter(({ person }) => !known.has(person.id))) {
    const goesOut = Object.values(seated).some(({ id }) => id === waiter.person.id);
    if (!goesOut) sound("arrival");
    toast(t(goesOut ? "waiting.sits_out" : "waiting.came", { name: waiterName(waiter) }));
  }
}

/** @param {Sitting} sitting @param {Wire.WaitingRemark} line */
export function announceTheirTalk({ talk, may }, { person, name, text }) {
  if (talk.hasMuted(person)) return;
  if (person.id !== may.person) sound("chat");
  const who = waiterName({ person, player: { name } });
  (document.querySelector(".talk") ? speak : toast)(`${who}: ${text}`);
}
