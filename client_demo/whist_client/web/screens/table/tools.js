// The buttons beside the cloth. A phone shows three, and the menu has the rest.
import { onDevice } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { loadPanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { people } from "../../model/seats.js";
import { button, icon, ONCE } from "../../parts/controls.js";
import { hasTakeBack, takeBack } from "./take-back.js";

/** @param {Presenter} presenter @param {boolean} roomy @param {boolean} beside whether the sheet and the chat are in view */
export function tools({ sitting, playing, options }, roomy, beside) {
  const { seat, table, talk } = sitting;
  const inPlay = seat && table.phase === "playing";
  const ordinary = !table.settings.tournament;
  const company = people(table.seats).some((other) => other !== seat) || talk.unread > 0;
  /** @param {Promise<{ panel(sitting: Sitting): Panel }>} module */
  const open = (module) => loadPanel(module, sitting);
  const badge = talk.unread > 0 && h("span.count", null, talk.unread);
  const chat = tool("chat", "chat", () => open(import("../../panels/chat.js")), badge);
  const invite = tool("invite", "invite", () => open(import("../../panels/invite.js")));
  const byNeed = [
    tool("menu", "menu", () => open(import("../../panels/menu.js"))),
    ordinary && inPlay && tool("hint", "hint", () => playing.askHint()),
    ordinary && company && !beside && chat,
    inPlay && hasTakeBack(sitting) && tool("take-back", "undo", () => takeBack(sitting)),
    ordinary && !onDevice && invite,
    !ordinary && tool("last-trick", "trick", () => open(import("../../panels/last-trick.js"))),
    !beside && tool("sheet", "sheet", () => open(import("../../panels/sheet.js"))),
  ];
  const usual = byNeed.filter(Boolean).slice(0, roomy ? 5 : 3);
  return h("nav.tools", { "aria-label": t("tools") }, options.tools?.(sitting, usual) ?? usual);
}

/**
 * @param {"menu" | "invite" | "sheet" | "take-back" | "chat" | "hint" | "last-trick"} action
 * @param {import("../../parts/controls.js").Icon} picture
 * @param {() => unknown} act
 * @param {Content} [badge]
 */
function tool(action, picture, act, badge) {
  return button(
    `${action}.tool`,
    [icon(picture), h("span", null, t(`tool.${action}`)), badge],
    act,
    action === "take-back" ? ONCE : {},
  );
}
