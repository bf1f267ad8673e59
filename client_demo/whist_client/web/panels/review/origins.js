// Where the deals of a review come from: a table, my record or challenge, an arena's link, or a Review that is handed over.
import { dealCodeIn, query, ROOT } from "../../lib/navigate.js";
import { t } from "../../lib/words.js";
import { openAnotherTable, openTable } from "../../model/entering.js";
import { people, SEATS } from "../../model/seats.js";
import { socket } from "../../net/socket.js";

/**
 * @typedef {{ record: boolean, first: number, last: number, seatIn: (number: number) => Seat | undefined }} FromRecord or, without `record`, from the challenge that I follow
 * @typedef {{ board: string }} FromArena the code holds the whole deal
 * @typedef {{ review: Wire.Review, seat?: Seat, title?: string, step?: number }} FromHand
 */

/**
 * @typedef {object} Origin
 * @property {Source["ask"] | null} ask null where no server knows the deal
 * @property {Wire.Review} [review] the only one
 * @property {string} [title]
 * @property {number} [step] how many cards have been played when it opens
 * @property {boolean} [unsaved] no store has it, so the server can't export it
 * @property {boolean} record whether its numbers are my record's
 * @property {() => [number, number]} range the first deal and the last
 * @property {(review: Wire.Review, number: number) => Seat | null | undefined} mySeat
 * @property {() => boolean} [othersWait] whether friends would be left waiting if this tab went elsewhere
 * @property {(code: string, search: string) => void} replay
 */

/** @type {Source["ask"]} */
const atNoTable = (command, signal) =>
  signal ? socket.insist(command, signal) : socket.ask(command);

/** @param {Sitting | FromRecord | FromArena | FromHand} from @returns {Origin} */
export function originOf(from) {
  if ("table" in from) return atTable(from);
  const replay = (/** @type {string} */ code) => openTable({ deal_code: code });
  if ("review" in from) {
    const { review, seat, title, step } = from;
    const range = () => /** @type {[number, number]} */ ([review.number, review.number]);
    return { ask: null, review, title, step, record: false, range, mySeat: () => seat, replay };
  }
  if ("board" in from) {
    const board = dealCodeIn(from.board);
    const seat = SEATS.find((each) => each === query("seat")?.toUpperCase()) ?? "S";
    return {
      ask: (command, signal) => atNoTable({ ...command, board }, signal),
      title: t("review.board"),
      unsaved: true,
      record: false,
      range: () => [1, 1],
      mySeat: () => seat,
      replay,
    };
  }
  return {
    ask: atNoTable,
    record: from.record,
    range: () => [from.first, from.last],
    mySeat: (_, number) => from.seatIn(number),
    replay,
  };
}

/** @param {Sitting} sitting @returns {Origin} */
function atTable(sitting) {
  const hasCompany = () => people(sitting.table.seats).some((seat) => seat !== sitting.seat);
  return {
    othersWait: () => hasCompany() || Boolean(sitting.table.settings.tournament),
    ask: (command, signal) => sitting.ask(command, signal),
    record: false,
    range() {
      const { deal, phase } = sitting.table;
      return [1, (deal?.number ?? 0) - (phase === "playing" ? 1 : 0)];
    },
    // I may have sat elsewhere then, or not yet have come.
    mySeat({ score }) {
      const { seat: now, table } = sitting;
      if (!now) return null;
      const id = table.people?.[now]?.id;
      const wasMe = (/** @type {Seat} */ seat) => score.players?.[seat]?.person === id;
      return [now, ...SEATS].find(wasMe);
    },
    replay(code, search) {
      // Friends at this table would be left waiting if this tab went elsewhere.
      if (hasCompany()) {
        return void open(ROOT + search, "_blank", "noopener");
      }
      const pace = /** @type {Pace} */ (sitting.table.settings.pace);
      openAnotherTable(sitting, { deal_code: code, pace });
    },
  };
}
