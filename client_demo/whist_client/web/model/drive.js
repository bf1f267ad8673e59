// A drive as one page knows it: its latest word, its link, its score cards and its chat.
import { ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { known, refusal, t } from "../lib/words.js";
import { OFFLINE, socket } from "../net/socket.js";
import { Outbox } from "./drive-outbox.js";
import { nameText, SEATS } from "./seats.js";
import { Following } from "./tournament.js";

/** @typedef {Omit<Wire.ScoreCards, "type" | "pages">} Sheet */

const MUTES_KEPT = 100;

/** The table's own sentences speak of seats and a host. @param {Wire.Error} error */
export function driveRefusal(error) {
  return known(`drive.error.${error.reason ?? error.code}`) ?? refusal(error);
}

export class Drive {
  /** What is in the chat's field. A line that did not go is put back there. */
  draft = "";
  /** The number of the last line of chat that I have seen. */
  readUpTo = 0;
  /** @type {{ of: string, whole: Sheet | null }} */
  #sheet = { of: "", whole: null };
  /** @type {Wire.Invite | null | undefined} */
  #invite;
  /** Commands on their way, so that a double tap gives one. @type {Set<string>} */
  #giving = new Set();
  /** @type {Outbox | undefined} */
  #outbox;
  #life = new AbortController();

  /** @param {string} code @param {import("./tournament.js").Wishes} wishes */
  constructor(code, wishes) {
    /** @type {typeof wishes.changed} */
    const changed = (now, before) => {
      if (!now.drive) return wishes.changed?.(now, null);
      if (!before) this.readUpTo = now.drive.talk.at(-1)?.number ?? 0;
      if (now.organising) void this.outbox.send();
      wishes.changed?.(now, before);
    };
    this.following = new Following(code, { ...wishes, changed });
    const opened = () => {
      this.#invite ??= undefined;
      if (!this.#sheet.whole) this.#sheet.of = "";
    };
    socket.listen({ opened, lost: redraw }, this.#life.signal);
  }

  /** Nothing is drawn before the first word has come. */
  get now() {
    return /** @type {Wire.Tournament} */ (this.following.now);
  }

  get news() {
    return /** @type {Wire.DriveNews} */ (this.now.drive);
  }

  get title() {
    return this.following.now?.conditions.title ?? t("drive");
  }

  get mine() {
    return this.following.mine;
  }

  get outbox() {
    const ask = (/** @type {Wire.ClientFrame} */ score) =>
      this.#life.signal.aborted ? Promise.resolve(OFFLINE) : this.following.ask(score);
    return (this.#outbox ??= new Outbox(this.now.code, ask, ({ refused }) => {
      if (refused) toast(driveRefusal(refused));
      redraw();
    }));
  }

  get isOffline() {
    return !socket.online;
  }

  /** How many rounds count. On paper cards the page is told of none of them. */
  get played() {
    const { round, conditions } = this.now;
    return this.news.paper?.typed ? conditions.rounds : round;
  }

  get unlisted() {
    return this.news.unlisted ?? [];
  }

  /** Those in the hall who are sitting out, or have come since the round began. */
  get withoutAChair() {
    const seated = this.now.tables.flatMap(({ seats }) => Object.values(seats));
    const taken = new Set(seated.map((id) => this.#personOf(id)));
    return this.people.filter(({ id, hall, gone }) => hall && !gone && !taken.has(id));
  }

  /** At hall tables with no result, those of people who have left the drive. */
  get emptyChairs() {
    const tables = this.now.phase === "playing" ? this.now.tables : [];
    const present = new Set(this.people.filter((row) => row.hall && !row.gone).map(({ id }) => id));
    const seated = new Set(tables.flatMap(({ seats }) => Object.values(seats)));
    /** A merged entry's chair is filled, unless its person has another. @param {string} id */
    const isFilled = (id, person = this.#personOf(id)) =>
      present.has(person) && (person === id || !seated.has(person));
    return tables
      .filter(({ table, tricks }) => !table && !tricks.length)
      .flatMap(({ number, seats }) => Object.values(seats).map((id) => ({ id, number })))
      .filter(({ id }) => !isFilled(id));
  }

  /** The chat, without those whom I have muted. */
  get talk() {
    return this.news.talk.filter(({ entrant }) => !this.isMuted(entrant));
  }

  get isPlaying() {
    return Boolean(this.mine && !this.mine.gone);
  }

  get people() {
    return this.now.standings.filter(({ bot }) => !bot);
  }

  /** This round's table and seat. */
  get myPlace() {
    for (const table of this.now.tables) {
      const seat = SEATS.find((each) => table.seats[each] === this.now.you);
      if (seat) return { table, seat };
    }
    return null;
  }

  /** At most, once every result is in. */
  get secondsToNextRound() {
    const seconds = this.news.next_round_in ?? null;
    const gone = (performance.now() - this.following.heardAt) / 1000;
    return seconds === null ? null : Math.max(0, Math.ceil(seconds - gone));
  }

  get unread() {
    return this.talk.filter((line) => line.number > this.readUpTo && !this.isMine(line)).length;
  }

  /** The link and its QR code. The first look asks for them. */
  get invite() {
    if (this.#invite === undefined) {
      this.#invite = null;
      void this.following.ask({ type: "invite", base: ROOT }).then((answer) => {
        if (answer.type === "invite") this.#invite = answer;
        redraw();
      });
    }
    return this.#invite;
  }

  /** Every round and every card. A look asks for them, if the drive has changed since the last. */
  get sheet() {
    const { round, standings } = this.now;
    const state = JSON.stringify([round, standings, this.news.corrections.at(-1)]);
    if (state !== this.#sheet.of) {
      this.#sheet.of = state;
      void this.wholeSheet();
    }
    return this.#sheet.whole;
  }

  /** The same, as it stands now; or null, once the reason has been shown. */
  async wholeSheet() {
    /** @type {Sheet} */
    const whole = { cards: [], rounds: [], corrections: [] };
    for (let page = 1, pages = 1; page <= pages; page++) {
      const answer = await this.following.ask({ type: "score_cards", page });
      if (answer.type === "error") toast(driveRefusal(answer));
      if (answer.type !== "score_cards") return (this.#sheet.whole = null);
      pages = answer.pages;
      whole.cards.push(...answer.cards);
      whole.rounds.push(...answer.rounds);
      whole.corrections.push(...answer.corrections);
    }
    redraw();
    return (this.#sheet.whole = whole);
  }

  /** @param {string} id */
  row(id) {
    return this.now.standings.find((row) => row.id === id);
  }

  /** One who has been struck off has no row. @param {string} id */
  nameOf(id) {
    const unlisted = this.unlisted.find((each) => each.id === id && each.status !== "removed");
    const name = (this.row(this.#personOf(id)) ?? unlisted)?.name;
    return name ? nameText(name) : t("drive.removed");
  }

  /** The organiser knows even those. @param {string} id */
  fullNameOf(id) {
    return this.unlisted.find((each) => each.id === id)?.name ?? this.nameOf(id);
  }

  /** The entry into which this one was merged, or else itself. @param {string} id @returns {string} */
  #personOf(id) {
    const kept = this.unlisted.find((each) => each.id === id && each.status === "merged")?.same_as;
    return kept ? this.#personOf(kept) : id;
  }

  /** Theirs in this round, if it has no result yet. @param {string} id */
  tableToPlay(id) {
    return this.now.tables.find(
      ({ seats, tricks }) => !tricks.length && Object.values(seats).includes(id),
    );
  }

  /** Even where a large drive is sent cut down. */
  async everybody() {
    const cut = this.people.filter(({ gone }) => !gone).length < this.now.players;
    const rows = cut && (await this.wholeSheet())?.cards.map(({ standing }) => standing);
    return (rows || this.people).filter(({ bot }) => !bot);
  }

  /** @param {string | null} entrant */
  isMuted(entrant) {
    return recall("muted", /** @type {string[]} */ ([])).includes(`${this.now.code} ${entrant}`);
  }

  /** @param {string} entrant @param {boolean} muted */
  setMuted(entrant, muted) {
    const person = `${this.now.code} ${entrant}`;
    const others = recall("muted", /** @type {string[]} */ ([])).filter((each) => each !== person);
    store("muted", muted ? [...others.slice(-MUTES_KEPT), person] : others);
    redraw();
  }

  /** @param {Wire.DriveTable} table @param {Side} side */
  pair({ seats }, side) {
    const [one, other] = side === "NS" ? [seats.N, seats.S] : [seats.E, seats.W];
    return t("drive.pair", { one: this.nameOf(one), other: this.nameOf(other) });
  }

  /** @param {Wire.DriveTable} table */
  progressOf({ number }) {
    const { progress } = this.following;
    const tables = progress?.round === this.now.round ? progress.tables : [];
    return tables.find((table) => table.number === number);
  }

  /** @param {Wire.DriveRemark} line */
  isMine({ entrant, organiser }) {
    return organiser ? this.now.organising : entrant === this.now.you;
  }

  /** A refusal is shown. @param {Wire.ClientFrame} command @returns {Promise<boolean>} whether it was done */
  async give(command) {
    const key = JSON.stringify(command);
    if (this.#giving.has(key)) return false;
    this.#giving.add(key);
    const answer = /** @type {Wire.ServerMessage} */ (await this.following.ask(command));
    this.#giving.delete(key);
    if (answer.type === "error") toast(driveRefusal(answer));
    redraw();
    return answer.type !== "error";
  }

  /** @param {string} text */
  async say(text) {
    this.draft = "";
    // At a table no answer comes but a refusal.
    const answer = await this.following.ask({ type: "chat", text });
    const said = this.news.talk.some((line) => this.isMine(line) && line.text === text);
    if (answer.type !== "error" || (said && answer.code === "offline")) return;
    this.draft ||= text;
    toast(driveRefusal(answer));
    redraw();
  }

  close() {
    this.#life.abort();
    this.following.close();
  }
}
