// Where I am in the review of a finished deal, and what the server has said about it.
import { tricksOf } from "../cards/order.js";
import { ROOT } from "../core/address.js";
import { redraw } from "../core/stage.js";
import { refusal } from "../core/words.js";
import { askInvite } from "../panels/sharing.js";
import { SEATS } from "../table/seats.js";

const PER_TRICK = 4;

export class Study {
  /** @type {Wire.Review | undefined} */
  review;
  problem = "";
  /** The seat at the bottom, whose play is analysed. @type {Seat} */
  seat = "S";
  /** How many cards have been played so far. */
  step = 0;
  /** The home page as a friend reaches it. */
  root = ROOT;
  /** @type {Map<string, Wire.Analysis | Wire.Error | "asked">} */
  #analyses = new Map();

  /** @param {Sitting} sitting @param {number} number */
  constructor(sitting, number) {
    this.sitting = sitting;
    this.number = number;
    void this.open(number);
    void askInvite(sitting).then((invite) => {
      if (invite.type === "invite") this.root = new URL("../", invite.url).href;
      redraw();
    });
  }

  /** @param {number} number */
  async open(number) {
    const { link } = this.sitting.session;
    const answer = await link.ask({ type: "review", deal: number }, { type: "review", number });
    this.problem = answer.type === "error" ? refusal(answer) : "";
    if (answer.type === "review") {
      this.review = answer;
      this.number = number;
      this.step = 0;
      this.seat = this.#mySeatIn(answer) ?? "S";
    }
    redraw();
  }

  /** I may have sat elsewhere then. @param {Wire.Review} review */
  #mySeatIn({ seats }) {
    const { seat: now, table } = this.sitting;
    if (!now) return null;
    const wasMe = (/** @type {Seat} */ seat) =>
      seats[seat].kind === "human" && seats[seat].name === table.seats[now].name;
    return [now, ...SEATS].find(wasMe) ?? now;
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

  /** @returns {Wire.Verdict[]} */
  get verdicts() {
    const { analysis } = this;
    return typeof analysis === "object" && analysis.type === "analysis" ? analysis.verdicts : [];
  }

  async analyse() {
    const { number, seat } = this;
    this.#analyses.set(`${number}${seat}`, "asked");
    redraw();
    const answer = await this.sitting.session.link.ask(
      { type: "analyse", deal: number, seat },
      { type: "analysis", number, seat },
    );
    this.#analyses.set(`${number}${seat}`, answer);
    redraw();
  }
}
