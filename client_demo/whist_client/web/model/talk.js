// My part in a table's chat: what I have read, whom I have muted, and my line that is on its way.
import { toast } from "../lib/notices.js";
import { recall, store } from "../lib/storage.js";
import { t } from "../lib/words.js";

const TABLES_KEPT = 40;
const MUTES_KEPT = 100;

export class Talk {
  /** What is in the field. It stays there until the table has echoed it. */
  draft = "";
  /** The line on its way, and the table's `seq` when it left. @type {{ text: string, after: number } | null} */
  sending = null;
  #sitting;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.#sitting = sitting;
  }

  /** The `seq` up to which I have read, by table. */
  get #marks() {
    return recall("read", /** @type {Record<string, number>} */ ({}));
  }

  /** Each is a table's code and a person's id, so a mute follows them to another seat or name. */
  get #mutes() {
    return recall("muted", /** @type {string[]} */ ([]));
  }

  /** @param {Wire.Person | null} [person] */
  #known(person) {
    return `${this.#sitting.code} ${person?.id}`;
  }

  /** @param {Seat} seat */
  isMuted(seat) {
    return this.hasMuted(this.#sitting.table.people?.[seat]);
  }

  /** @param {Wire.Person | null} [person] */
  hasMuted(person) {
    return this.#mutes.includes(this.#known(person));
  }

  /** @param {Wire.Person} whom @param {boolean} muted */
  setMuted(whom, muted) {
    const person = this.#known(whom);
    const others = this.#mutes.filter((other) => other !== person);
    store("muted", muted ? [...others.slice(-MUTES_KEPT), person] : others);
  }

  /** With the lines of those who wait, which have no seat. @returns {Array<Omit<Wire.Remark, "seat"> & { seat?: Seat }>} */
  get all() {
    const { talk, waiting_talk: aside = [] } = this.#sitting.table;
    return [...talk, ...aside.map((line) => ({ ...line, kind: "chat" }))].sort(
      (a, b) => a.seq - b.seq,
    );
  }

  /** The table's talk, without what the muted have said. */
  get heard() {
    const mutes = this.#mutes;
    return this.all.filter(
      ({ kind, person }) => kind !== "chat" || !mutes.includes(this.#known(person)),
    );
  }

  get unread() {
    const { person: myId, code } = this.#sitting;
    const others = this.heard.filter(({ kind, person }) => kind === "chat" && person?.id !== myId);
    const read = others.length ? (this.#marks[code] ?? -1) : 0;
    return others.filter(({ seq }) => seq > read).length;
  }

  markRead() {
    if (!this.unread || document.hidden) return;
    const { table, code } = this.#sitting;
    const others = Object.entries(this.#marks).filter(([other]) => other !== code);
    store("read", Object.fromEntries([...others.slice(-TABLES_KEPT), [code, table.seq]]));
  }

  /** @param {string} text */
  say(text) {
    if (this.sending?.text === text) return;
    this.sending = { text, after: this.#sitting.table.seq };
    if (!this.#sitting.send({ type: "chat", text, id: "chat" })) this.failed();
  }

  /** The line is kept, to be sent again. */
  failed() {
    this.draft ||= this.sending?.text ?? "";
    this.sending = null;
  }

  /** Looks for my line in the table's talk. @param {boolean} afresh after a snapshot, when it will never come if it hasn't */
  check(afresh) {
    if (!this.sending) return;
    const { seat: me, person } = this.#sitting;
    const { text, after } = this.sending;
    const mine = this.all.filter((line) =>
      line.person ? line.person.id === person : line.seat === me,
    );
    if (mine.some((line) => line.seq > after && line.text === text)) {
      if (this.draft === text) this.draft = "";
      this.sending = null;
    } else if (afresh) {
      this.failed();
      toast(t("chat.unsent"));
    }
  }
}
