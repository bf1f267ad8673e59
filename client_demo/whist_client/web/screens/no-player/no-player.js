// In place of a screen that needs a player, while the server doesn't know this browser's key.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { socket } from "../../net/socket.js";
import { linkTo } from "../../panels/everywhere.js";
import { troublePaper } from "../../panels/key-trouble.js";
import { banner } from "../../parts/lounge.js";

/** @returns {Scene} */
export function screen() {
  const life = new AbortController();
  socket.listen({}, life.signal); // a server that comes back may know the key again
  const hall = () => h("div.hall", null, troublePaper(), h("div.links", null, linkTo("home")));
  const view = () => h("main.lounge", null, banner(t("title"), ""), hall());
  return { title: () => t("title"), view, close: () => life.abort() };
}
