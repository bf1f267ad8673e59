// The tables that are open to strangers.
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

/** A server at such an address is a household's own, where no stranger comes. */
const AT_HOME = /^(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$|^[^.]+$|\.local$/;

export class OpenTables {
  #listing = false;
  /** @type {Wire.OpenTable[]} */
  #tables = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    void this.#follow(signal);
  }

  /** Whether looking for a table may find somebody. */
  get mayBeOne() {
    return this.#tables.length > 0 || (this.#listing && !AT_HOME.test(location.hostname));
  }

  view() {
    const list = [h("h3", null, t("open_tables")), h("ul.tables", null, this.#tables.map(line))];
    return this.#tables.length > 0 && h("section.open-tables", null, list);
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const about = await socket.insist({ type: "about" }, signal);
    this.#listing = about.type === "about" && about.listing;
    while (this.#listing && !signal.aborted) {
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
