// Taking an online player from table to table: first a placard that says where, then the cards.
import { h } from "../../lib/dom.js";
import { speak } from "../../lib/notices.js";
import { closePanel, redraw, waitingScene } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { playedOut } from "../../model/games.js";
import { SEATS } from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { button } from "../../parts/controls.js";
import { named } from "../../parts/papers.js";
import { dressing } from "./at-table.js";
import { trumpsSign } from "./pieces.js";
import { roundText } from "./wording.js";

/** @typedef {Source & { code: string }} TournamentTable */

const PLACARD_MS = 6000;
/** How long a deal's result lies on the table before the evening goes on unasked. */
const LINGER_MS = 12_000;

export class Seating {
  /** The table's screen. @type {Scene | undefined} */
  scene;
  /** The table that the placard leads to. It keeps its messages meanwhile. @type {TournamentTable | null} */
  #next = null;
  /** @type {Sitting | undefined} */
  #sitting;
  /** Whoever comes back to this table goes straight to their cards. @type {string | undefined} */
  #dueOnArrival;
  #timer = 0;
  #drive;
  #tableScene;

  /** @param {Drive} drive @param {Visit["tableScene"]} tableScene */
  constructor(drive, tableScene) {
    this.#drive = drive;
    this.#tableScene = tableScene;
  }

  get isSeated() {
    return Boolean(this.scene ?? this.#next);
  }

  /** @param {TournamentTable | null} table */
  takeTo(table) {
    clearTimeout(this.#timer);
    this.scene?.close?.();
    this.scene = this.#sitting = undefined;
    this.#next = table;
    redraw();
    if (!table) return;
    if (table.code === this.#dueOnArrival) return this.#sitDown();
    if (!this.#drive.now.organising) closePanel(); // the organiser may be typing a result
    this.#timer = setTimeout(() => this.#sitDown(), PLACARD_MS);
  }

  changed() {
    this.#dueOnArrival ??= this.#drive.myPlace?.table.table ?? "";
    if (this.#drive.now.phase === "finished") this.#linger();
  }

  view() {
    return this.scene ? this.scene.view() : this.#placard();
  }

  title() {
    return this.#holdsNobodyUp() ? undefined : this.scene?.title();
  }

  alert() {
    if (this.#next) return h("b", null, this.#directions());
    return !this.#holdsNobodyUp() && this.scene?.alert?.();
  }

  /** My table may be waiting for me to be ready while the drive is waiting for something else. */
  #holdsNobodyUp() {
    const table = this.#sitting?.table;
    return Boolean(table && playedOut(table) && this.#drive.secondsToNextRound === null);
  }

  #sitDown() {
    const table = this.#next;
    if (!table) return;
    clearTimeout(this.#timer);
    this.#next = null;
    this.scene = this.#tableScene(table, {
      ...dressing(this.#drive, () => this.takeTo(null)),
      shown: (message, sitting) => {
        this.#sitting = sitting;
        if (["score", "deal", "snapshot"].includes(message.type)) this.#linger();
      },
    });
    redraw();
  }

  /** After the last round comes the result, and within a round the next deal. A new round comes from the server. */
  #linger() {
    const sitting = this.#sitting;
    if (!sitting) return;
    clearTimeout(this.#timer);
    if (sitting.table.phase !== "between_deals") return;
    this.#timer = setTimeout(() => {
      const { now } = this.#drive;
      if (now.phase === "finished") this.takeTo(null);
      else if (!playedOut(sitting.table) && !document.hidden)
        sitting.source.send({ type: "ready" });
    }, LINGER_MS);
  }

  /** From my left, round the table. */
  #company() {
    const place = this.#drive.myPlace;
    if (!place || place.table.table !== this.#next?.code) return null;
    const [left, partner, right] = [1, 2, 3].map(
      (step) => place.table.seats[SEATS[(SEATS.indexOf(place.seat) + step) % 4]],
    );
    const [one, name, other] = [left, partner, right].map((id) => this.#drive.nameOf(id));
    const kind = this.#drive.row(partner)?.bot ? "bot" : "human";
    return { n: place.table.number, name, kind, pair: t("drive.pair", { one, other }) };
  }

  #directions() {
    const company = this.#company();
    return company ? t("drive.directions", company) : "";
  }

  #placard() {
    const { now, news } = this.#drive;
    const company = this.#company();
    if (!company) return waitingScene().view();
    const partner = [h("small", null, t("drive.with")), " ", h("b", null, named(company.name))];
    return h(
      "main.placard",
      { key: now.round, mounted: () => speak(this.#directions()) },
      h("p", null, roundText(now)),
      h(
        "div.paper",
        null,
        h("h1", { tabindex: -1 }, t("drive.table", company)),
        h("div.with", null, cameo(company), h("p", null, partner)),
        h("p", null, t("drive.against", company)),
        trumpsSign(news.trumps),
      ),
      button("sit-down.gilt.big", t("drive.sit_down"), () => this.#sitDown(), {
        "data-focus": true,
      }),
    );
  }
}
