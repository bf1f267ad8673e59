// The chat of the whole drive.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { speaking } from "../../panels/chat.js";
import { button } from "../../parts/controls.js";
import { speakerOf } from "./wording.js";

const PHRASES = /** @type {const} */ (["hello", "well_played", "thanks"]);

/** @param {Drive} drive */
export function chat(drive) {
  const { talk } = drive;
  if (!document.hidden) drive.readUpTo = drive.news.talk.at(-1)?.number ?? 0;
  const lines = talk.map((line) =>
    h(
      "li",
      { key: line.number },
      h("b", { translate: "no" }, speakerOf(line)),
      " ",
      h("bdi", null, line.text),
    ),
  );
  const log = { tabindex: 0, role: "group", "aria-label": t("chat.log") };
  return h(
    "div.chat",
    null,
    h(
      "div.talk",
      log,
      lines.length ? h("ul", null, lines) : h("p.quiet", null, t("drive.chat.empty")),
    ),
    (drive.now.you || drive.now.organising) && speaking(drive, PHRASES, t("drive.chat.field")),
    muting(drive),
  );
}

/** A button for each other player who has said something. @param {Drive} drive */
function muting(drive) {
  const others = drive.news.talk.filter((line) => !line.organiser && !drive.isMine(line));
  const speakers = new Map(others.map((line) => [line.entrant ?? "", speakerOf(line)]));
  const buttons = [...speakers].map(([id, name]) => {
    const muted = drive.isMuted(id);
    const label = t(muted ? "chat.unmute" : "chat.mute", { name });
    return button("mute.small", label, () => drive.setMuted(id, !muted), { key: id });
  });
  const summary = h("summary", { "data-action": "mutes" }, t("drive.mutes"));
  return (
    buttons.length > 0 && h("details.drive-mutes", null, summary, h("div.phrases", null, buttons))
  );
}

/** @param {Drive} drive @returns {Panel} */
export const chatPanel = (drive) => ({ title: () => t("tool.chat"), view: () => chat(drive) });
