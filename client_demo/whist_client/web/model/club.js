// The club that this page follows. It goes on following at the club's tables and in its drives.
import { addressed, ROOT } from "../lib/navigate.js";
import { speak, toast } from "../lib/notices.js";
import { redraw } from "../lib/stage.js";
import { known, listOf, refusal, t } from "../lib/words.js";
import { OFFLINE, PASSING, socket } from "../net/socket.js";
import { wayOut } from "./entering.js";
import { askAsMe, me, myName } from "./me.js";
import { isolated } from "./seats.js";

const RETRY_MS = 3000;
/** A change of link keeps this much of the code. */
const LASTING = 12;

/** @param {string} code */
export const clubAddress = (code) => `${ROOT}club/${encodeURIComponent(code)}`;

/** The table's own sentences speak of seats and a host. @param {Wire.Error} error */
export const clubRefusal = (error) =>
  known(`club.error.${error.reason ?? error.code}`) ?? refusal(error);

/** @param {string} code @param {string} other */
export const sameClub = (code, other) => code.slice(0, LASTING) === other.slice(0, LASTING);

export class Club {
  /** @type {Wire.Club | null} */
  now = null;
  /** What there is to see while I am not in it. @type {Wire.ClubDoor | Wire.Error | null} */
  door = null;
  /** @type {Wire.Invite | null | undefined} */
  #invite;
  /** Commands on their way, so that a double tap gives one. @type {Set<string>} */
  #giving = new Set();
  #life = new AbortController();

  /** @param {string} code */
  constructor(code) {
    this.code = code;
    const heard = (/** @type {Wire.ServerMessage} */ message) => this.#hear(message);
    socket.listen({ opened: () => void this.#comeBack(), heard }, this.#life.signal);
  }

  /** For views that are drawn only once I am in. */
  get seen() {
    return /** @type {Required<Wire.Club>} */ (this.now);
  }

  get organising() {
    return Boolean(
      this.now?.members.some(({ id, organiser }) => organiser && id === this.now?.you),
    );
  }

  /** The link as the server would give it out, once it has said. */
  get invite() {
    if (this.#invite === undefined && socket.online) {
      this.#invite = null;
      void socket.ask({ type: "club_invite", base: ROOT }).then((answer) => {
        if (answer.type === "invite") this.#invite = answer;
        redraw();
      });
    }
    return this.#invite ?? { url: clubAddress(this.code) };
  }

  /** @param {string} code a table's or a drive's */
  has(code) {
    const { tables = [], drives = [] } = this.now ?? {};
    return tables.some((it) => it.table === code) || drives.some((it) => it.tournament === code);
  }

  join() {
    return this.give({ type: "join_club", club: this.code, name: myName() });
  }

  /** A refusal is shown. @param {Wire.ClientFrame} command @returns {Promise<boolean>} whether it was done */
  async give(command) {
    const deed = JSON.stringify(command);
    if (this.#giving.has(deed)) return false;
    this.#giving.add(deed);
    const answer = /** @type {Wire.ServerMessage} */ (await socket.ask(command));
    this.#giving.delete(deed);
    if (answer.type === "error") toast(clubRefusal(answer));
    this.#hear(answer);
    redraw();
    return answer.type !== "error";
  }

  close() {
    this.#life.abort();
  }

  /** It looks first, or a page left open would join again for somebody who has left. */
  async #comeBack() {
    const door = await socket.ask({ type: "peek_club", club: this.code });
    const known = door.type === "club_door" && ["member", "asking"].includes(door.status ?? "");
    if (this.#life.signal.aborted) return;
    const answer = known
      ? await socket.ask({ type: "join_club", club: this.code, name: myName() })
      : door;
    if (answer === OFFLINE || this.#life.signal.aborted) return;
    if (answer.type === "club") return this.#hear(answer);
    const passing = answer.type === "error" && PASSING.includes(answer.code);
    if (passing) setTimeout(() => this.#life.signal.aborted || this.#comeBack(), RETRY_MS);
    if (!passing || !this.now) Object.assign(this, { now: null, door: answer });
    redraw();
  }

  /** @param {Wire.ServerMessage} message */
  #hear(message) {
    if (message.type === "club_left") {
      this.door = { type: "club_door", title: this.now?.title ?? "", status: message.reason };
      this.now = null;
      wayOut.address = ROOT;
      if (message.reason === "removed" && addressed().place !== "club")
        toast(t("club.left.removed"));
      redraw();
    }
    if (message.type !== "club" || !sameClub(message.code, this.code)) return;
    if (this.now?.you && message.you) announce(this.now, message);
    if (message.code !== this.now?.code || !this.#invite) this.#invite = undefined;
    Object.assign(this, { now: message, door: null });
    if (message.you) this.code = message.code;
    if (this === followed) wayOut.address = clubAddress(this.code);
    // A link that is copied from the address bar must work.
    if (addressed().place === "club" && addressed().code !== this.code && this === followed)
      history.replaceState(history.state, "", clubAddress(this.code));
    redraw();
  }
}

/** @param {Wire.Club} before @param {Wire.Club} now */
function announce(before, now) {
  const was = new Map(before.members.map((member) => [member.id, member]));
  const asked = new Set(before.asking?.map(({ id }) => id));
  const others = now.members.filter(({ id, typed }) => !typed && id !== now.you);
  const news = /** @type {const} */ ([
    ["club.joined", others.filter(({ id }) => !was.has(id))],
    ["club.asks", now.asking?.filter(({ id }) => !asked.has(id)) ?? []],
  ]);
  const tell = addressed().place === "club" ? speak : toast; // the club's own screen shows it
  for (const [phrase, who] of news) if (who.length) tell(t(phrase, { names: namesOf(who) }));
}

/** @param {Array<{ name: string }>} people */
export const namesOf = (people) => listOf(people.map(({ name }) => isolated(name)));

/** @type {Club | undefined} */
let followed;

export const myClub = () => (followed?.now?.you ? followed : undefined);

/** @param {string} code */
export function followClub(code) {
  if (followed?.now?.you && sameClub(followed.code, code)) return followed;
  stopFollowing();
  return (followed = new Club(code));
}

/** Follows the club whose table or drive this is, if it is one of mine. @param {string} place its code */
export async function followClubOf(place) {
  if (!place) return stopFollowing();
  if (followed?.has(place)) return;
  const find = () => me.now?.clubs?.find(({ places }) => places.includes(place));
  if (!find() && (followed || me.now?.clubs?.length)) await askAsMe({ type: "me" });
  if (addressed().code !== place) return;
  const found = find();
  if (found) followClub(found.code);
  else stopFollowing();
}

export function stopFollowing() {
  followed?.close();
  followed = undefined;
  wayOut.address = ROOT;
}

// Only a new connection follows nothing, and the others should see that I have gone.
addEventListener("arrived", () => {
  if (!followed || ["club", "t", "d"].includes(addressed().place)) return;
  stopFollowing();
  if (socket.online) socket.redial();
});
