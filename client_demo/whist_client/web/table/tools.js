// The buttons beside the cloth.
import { cardName } from "../cards/face.js";
import { lastTrick } from "../cards/order.js";
import { button, icon } from "../core/controls.js";
import { h } from "../core/dom.js";
import { speak, toast } from "../core/notices.js";
import { loadPanel, openPanel } from "../core/stage.js";

import { t } from "../core/words.js";
import { chat } from "./chat.js";
import { openTable } from "./entering.js";
import { trickView } from "./felt.js";
import { nameAt, people, placeOf } from "./seats.js";
import { sheet } from "./sheet.js";

/** @param {Sitting} sitting */
export function tools(sitting) {
  const { seat, table, unread } = sitting;
  const alone = seat && people(table.seats).length === 1 && table.phase !== "waiting" && !unread;
  const badge = unread > 0 && h("span.count", null, unread);
  return h(
    "nav.tools",
    { "aria-label": t("tools") },
    tool("menu", "menu", () => loadPanel(import("../panels/menu.js"), sitting)),
    tool("invite", "invite", () => loadPanel(import("../panels/invite.js"), sitting)),
    tool("sheet", "sheet", () =>
      openPanel({ title: () => t("sheet"), view: () => sheet(sitting) }),
    ),
    alone
      ? tool("new-game", "again", () => newGame(sitting))
      : tool("chat", "chat", () => openChat(sitting), badge),
    tool("last-trick", "trick", () => openLastTrick(sitting)),
    seat && tool("hint", "hint", () => sitting.playing.askHint()),
  );
}

/**
 * @param {"menu" | "invite" | "sheet" | "new-game" | "chat" | "last-trick" | "hint"} action
 * @param {import("../core/controls.js").Icon} picture
 * @param {() => unknown} act
 * @param {Content} [badge]
 */
function tool(action, picture, act, badge) {
  return button(
    `${action}.tool`,
    [icon(picture), h("span", null, t(`tool.${action}`)), badge],
    act,
  );
}

/** The old table is kept, so a slip of the finger costs nothing. @param {Sitting} sitting */
function newGame({ table, session }) {
  if (!session.online) return toast(t("error.offline"));
  const { level, pace, honours } = table.settings;
  openTable(/** @type {Partial<Wire.Create>} */ ({ level, pace, honours }));
  if (!table.rubber) toast(t("table_kept"));
}

/** @param {Sitting} sitting */
export function openChat(sitting) {
  const close = () => void (sitting.unread = 0);
  openPanel({ title: () => t("tool.chat"), view: () => chat(sitting), close });
}

/** @param {Sitting} sitting */
export function openLastTrick({ table, seat: me }) {
  const plays = lastTrick(table.deal?.played ?? []);
  const winner = table.deal?.last_winner;
  if (!winner) return toast(t("last_trick.none"));
  const name = (/** @type {Seat} */ seat) => nameAt(table.seats, seat);
  const summary = t("last_trick.summary", { leader: name(plays[0].seat), winner: name(winner) });
  const names = plays.map(({ seat }) =>
    h("span.who", { "data-place": placeOf(seat, me), "aria-hidden": "true" }, name(seat)),
  );
  const cloth = h("div.cloth.recall", null, trickView(plays, winner, table.seats, me), names);
  openPanel({ title: () => t("last_trick"), view: () => [cloth, h("p.centred", null, summary)] });
  speak([...plays.map(({ seat, card }) => `${name(seat)}: ${cardName(card)}.`), summary].join(" "));
}
