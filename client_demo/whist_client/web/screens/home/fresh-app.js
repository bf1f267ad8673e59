// The first screen of the app on an iPhone's home screen, whose storage is not Safari's.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { store } from "../../lib/storage.js";
import { t } from "../../lib/words.js";
import { linkEntry } from "../../panels/adopting.js";
import { button } from "../../parts/controls.js";

export function question() {
  return h(
    "section.paper",
    { "data-show": "fresh-app" },
    h("h2", null, t("app.question")),
    h("p", null, t("app.help")),
    linkEntry(),
    button("new-player", t("app.new"), () => (store("appAnswered", true), redraw())),
  );
}
