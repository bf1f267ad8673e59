// `?events`: a drawer that shows the wire as it runs, for authors of clients.
import { h, patch } from "../lib/dom.js";
import { dropQuery } from "../lib/navigate.js";
import { t } from "../lib/words.js";
import { socket } from "../net/socket.js";
import { button } from "../parts/controls.js";

const MOST_LINES = 300;
const SECRETS = ["key", "token", "secret", "auth"];

/** A screenshot of the drawer must not give a seat or a player away. @param {string} name @param {unknown} value */
function withoutSecrets(name, value) {
  if (value && (SECRETS.includes(name) || name === "qr")) return "…";
  return typeof value === "string" ? value.replace(/#key=.*/, "#key=…") : value;
}

/** @param {Array<Parameters<NonNullable<typeof socket.tap>>>} early what passed while this was fetched */
export function openDrawer(early) {
  const holder = document.body.appendChild(document.createElement("div"));
  const close = () => ((socket.tap = undefined), holder.remove(), dropQuery("events"));
  const list = { tabindex: 0, "aria-label": t("events.title") };
  patch(
    holder,
    h(
      "aside.events",
      { "data-show": "events", "aria-label": t("events.title") },
      h(
        "header",
        null,
        h("h2", null, t("events.title")),
        h("p", null, t("events.help")),
        button("close-events.small", t("close"), close),
      ),
      h("ol", { ...list, translate: "no" }),
    ),
  );
  const lines = /** @type {HTMLElement} */ (holder.querySelector("ol"));

  socket.tap = (way, message) => {
    if (message.type === "ping" || message.type === "pong") return;
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 20;
    const line = lines.appendChild(document.createElement("li"));
    line.dataset.way = way;
    line.textContent = `${way === "sent" ? "→" : "←"} ${JSON.stringify(message, withoutSecrets)}`;
    if (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
    if (wasAtEnd) lines.scrollTop = lines.scrollHeight;
  };
  for (const passed of early) socket.tap(...passed);
}
