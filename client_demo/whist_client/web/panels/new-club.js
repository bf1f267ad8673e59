// Starting a club, which takes only a name for it, and mine.
import { h } from "../lib/dom.js";
import { go } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { refusal, t } from "../lib/words.js";
import { clubAddress } from "../model/club.js";
import { myName, shareName } from "../model/me.js";
import { socket } from "../net/socket.js";
import { button } from "../parts/controls.js";
import { nameField } from "../parts/lounge.js";

const LONGEST_TITLE = 80;

/** @returns {Panel} */
export function panel() {
  let [title, opening] = ["", false];
  const nameless = !prefs.name.trim();
  async function open() {
    if (!title.trim()) return toast(t("club.title_needed"));
    if (!prefs.name.trim()) return toast(t("club.name_needed"));
    if (opening) return;
    opening = true;
    await shareName();
    const answer = await socket.ask({ type: "open_club", title, name: myName() });
    opening = false;
    if (answer.type === "error") toast(refusal(answer));
    else go(clubAddress(answer.code));
  }
  const field = () =>
    h("input", {
      name: "title",
      value: title,
      maxlength: LONGEST_TITLE,
      autocomplete: "off",
      placeholder: t("club.title.example"),
      "data-focus": true,
      oninput: (/** @type {any} */ event) => (title = event.target.value),
    });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), open());
  const view = () => [
    h("p", null, t("club.about")),
    h("form", { onsubmit }, h("label.field", null, h("span", null, t("club.title")), field())),
    nameless && nameField(open, t("club.your_name")),
    button("open-club.primary.big", t("club.open"), open),
  ];
  return { title: () => t("tile.new-club"), view };
}
