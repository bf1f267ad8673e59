// Where I am in the review of a finished deal, and what the server has said about it.
import { ROOT } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { refusal, t } from "../../lib/words.js";
import { PER_TRICK, tricksOf } from "../../model/cards.js";
import { forgetMistakeLeft, mistakeLeft } from "../../model/practice.js";
import { isolated, nameAt } from "../../model/seats.js";
import { socket } from "../../net/socket.js";

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export class Study {
  /** @type {Wire.Review | undefined} */
  review;
  /** @type {Wire.Par | undefined} */
  par;
  problem = "";
  /** The seat at the bottom, whose play is analysed. @type {Seat} */
  seat = "S";
  /** How many cards have been played so far. */
  step = 0;
  /** The home page as a friend reaches it, and from where they can. */
  home = { url: ROOT, reach: THIS_MACHINE.test(location.hostname) ? "machine" : "" };
  /** The mistake that I have just tried again, until it has been shown. @type {number | undefined} */
  cameBackTo;
  life = new AbortController();
  /** A number is the place in the server's queue, from 1. @type {Map<string, Wire.Analysis | Wire.Error | number>} */
  #analyses = new Map();
  #wanted = 0;

  /** @param {import("./origins.js").Origin} origin @param {number} number */
  constructor(origin, number) {
    this.origin = origin;
    this.number = origin.review?.number ?? number;
    if (origin.review) this.#show(origin.review, this.number);
    void this.open(number);
    if (!origin.record) void this.#askHome();
  }

  /** @param {number} number */
  async open(number) {
    const { ask, record } = this.origin;
    if (!ask) return;
    this.#wanted = number;
    const answer = await ask({ type: "review", deal: number, record }, this.life.signal);
    if (number !== this.#wanted) return;
    this.problem = answer.type === "error" ? refusal(answer) : "";
    redraw();
    if (answer.type === "error") return;
    this.#show(answer, number);
    this.#resume();
    const par = await ask({ type: "par", deal: number, record }, this.life.signal);
    if (par.type === "par" && this.review === answer) this.par = par;
    redraw();
  }

  /** @param {Wire.Review} review @param {number} number */
  #show(review, number) {
    Object.assign(this, { review, number, step: this.origin.step ?? 0, par: undefined });
    this.seat = this.origin.mySeat(review, number) ?? "S";
  }

  #resume() {
    const left = mistakeLeft();
    forgetMistakeLeft();
    if (left?.number !== this.number) return;
    Object.assign(this, { seat: left.seat, step: left.index + 1, cameBackTo: left.index });
    void this.analyse();
  }

  async #askHome() {
    const invite = await this.origin.ask?.({ type: "invite", base: ROOT }, this.life.signal);
    if (invite?.type !== "invite") return;
    this.home = { url: new URL("../", invite.url).href, reach: invite.reach };
    redraw();
  }

  /** The trick that the last card shown belongs to, as far as it has got. */
  get trick() {
    const tricks = tricksOf(this.review?.played.slice(0, this.step) ?? []);
    const plays = tricks[tricks.length - 1] ?? [];
    const winners = this.review?.winners.slice(0, Math.floor(this.step / PER_TRICK)) ?? [];
    const winner = plays.length === PER_TRICK ? winners[winners.length - 1] : null;
    return { number: tricks.length, plays, winner, winners };
  }

  /** @param {number} step */
  goTo(step) {
    this.step = Math.max(0, Math.min(step, this.review?.played.length ?? 0));
    redraw();
  }

  /** To the end of the next trick, or of the one before. @param {1 | -1} direction */
  skipTrick(direction) {
    const round = direction > 0 ? Math.floor : Math.ceil;
    this.goTo((round(this.step / PER_TRICK) + direction) * PER_TRICK);
  }

  get analysis() {
    return this.#analyses.get(`${this.number}${this.seat}`);
  }

  /** On the cards that the seat's last player chose. @returns {Wire.Verdict[]} */
  get verdicts() {
    const { analysis, review } = this;
    if (!review || typeof analysis !== "object" || analysis.type === "error") return [];
    return analysis.verdicts.filter(({ index }) => !substitute(review, index));
  }

  async analyse() {
    const { number, seat } = this;
    const { ask, record } = this.origin;
    if (!ask || typeof this.analysis === "number") return;
    /** @param {Wire.Analysis | Wire.Error | number} news */
    const note = (news) => {
      this.#analyses.set(`${number}${seat}`, news);
      redraw();
    };
    /** @param {Wire.ServerMessage} message */
    function heard(message) {
      const ours = message.type === "queued" && message.deal === number && message.seat === seat;
      if (ours) note(message.place);
    }
    note(0);
    const waiting = new AbortController();
    this.life.signal.addEventListener("abort", () => waiting.abort());
    socket.listen({ heard }, waiting.signal);
    note(await ask({ type: "analyse", deal: number, seat, record }, this.life.signal));
    waiting.abort();
  }
}

/** Who played a card, if it was not the player who ended the deal in its seat. @param {Wire.Review} review @param {number} index */
export function substitute({ played, earlier = [], seats, reasons }, index) {
  const { seat } = played[index];
  const last = seats[seat];
  const { kind, name } =
    earlier.find((each) => each.seat === seat && index < each.until)?.player ?? last;
  if (kind === "human" && reasons[index]) return t("review.for", { name: isolated(name) });
  return kind === last.kind && name === last.name ? "" : isolated(name);
}

/** @param {Wire.Review} review @param {number} index */
export const playerOf = (review, index) =>
  substitute(review, index) || nameAt(review.seats, review.played[index].seat);
