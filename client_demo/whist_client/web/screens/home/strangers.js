// The tables that are open to strangers, and the operator's own words. Neither shows when empty.
import { h } from "../../lib/dom.js";
import { go, tableAddress } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { listOf, t } from "../../lib/words.js";
import { gameTitle } from "../../model/games.js";
import { introduced, isolated, people } from "../../model/seats.js";
import { socket } from "../../net/socket.js";
import { cameo } from "../../parts/cameo.js";

const MOST_SHOWN = 5;
const REFRESH_MS = 4000;

export class Strangers {
  /** @type {Wire.About | undefined} */
  about;
  /** @type {Wire.OpenTable[]} */
  #tables = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    void this.#follow(signal);
  }

  tablesView() {
    const list = [h("h2", null, t("open_tables")), h("ul.tables", null, this.#tables.map(line))];
    return this.#tables.length > 0 && h("section.paper.open-tables", null, list);
  }

  operatorView() {
    const { contact, stored } = this.about ?? {};
    const said = (/** @type {Phrase} */ label, /** @type {string} */ text) =>
      h("p", null, h("b", null, t(label)), " ", h("bdi", null, text));
    const lines = [
      contact && said("operator.contact", contact),
      stored && said("operator.stored", stored),
    ];
    return Boolean(contact || stored) && h("footer.operator", null, lines);
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const about = await socket.insist({ type: "about" }, signal);
    if (about.type === "about") this.about = about;
    redraw();
    while (this.about?.listing && !signal.aborted) {
      const answer = document.hidden ? null : await socket.insist({ type: "list_tables" }, signal);
      if (answer) this.#show(answer.type === "tables" ? answer.tables : []);
      await new Promise((done) => setTimeout(done, REFRESH_MS));
    }
  }

  /** Those in view keep their order, or one would move from under a finger. @param {Wire.OpenTable[]} open */
  #show(open) {
    const stayed = this.#tables.flatMap((old) => open.filter(({ table }) => table === old.table));
    this.#tables = [...new Set([...stayed, ...open])].slice(0, MOST_SHOWN);
    redraw();
  }
}

/** @param {Wire.OpenTable} open */
function line({ table, seats, settings }) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(tableAddress(table));
  }
  const seated = people(seats).map((seat) => seats[seat]);
  const names = seated.map((player) => introduced(player, isolated(player.name)));
  const who = h("b", { translate: "no" }, listOf(names));
  const what = `${gameTitle(settings)} · ${t("open_tables.free", { n: 4 - seated.length })}`;
  const props = { href: tableAddress(table), "data-action": "open-table", onclick };
  const parts = [h("i", null, cameo(seated[0])), h("span", null, who, h("small", null, what))];
  return h("li", { key: table }, h("a", props, parts));
}
