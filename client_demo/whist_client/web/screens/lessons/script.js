// Plays a lesson to the table's screen as a server would. It holds no rule: every card, winner
// and score is written in lessons.json, which a test holds against the engine.
import { query } from "../../lib/navigate.js";
import { speak } from "../../lib/notices.js";
import { redraw } from "../../lib/stage.js";
import { known } from "../../lib/words.js";
import { sideOf } from "../../model/seats.js";
import { OFFLINE } from "../../net/socket.js";
import { openingOf, ME } from "./opening.js";

const THINKING_MS = 650;

/**
 * How things stood when a speech began.
 * @typedef {{ at: number, table: Wire.Snapshot, trick: Wire.Play[], parts: Map<string, string> }} Bookmark
 */

/** @implements {Source} */
export class Script {
  online = true;
  /** The key of what the teacher is saying. */
  saying = "";
  /** What the pupil is to do. @type {"watch" | "read" | "play" | "retry" | "finished"} */
  stage = "watch";
  /** The part of the scoreboard that is being talked about. */
  pointing = "";
  /** How much is done, from 0 to 1. */
  progress = 0;

  #lesson;
  #seq = 0;
  /** @type {Follower | undefined} */
  #follower;
  /** @type {Sitting | undefined} */
  #sitting;
  /** The lesson waits for one thing at a time. @type {(value: string) => void} */
  #resume = () => {};
  /** Where the pupil chose an equal card, the two change parts for the rest of the scene. @type {Map<string, string>} */
  #parts = new Map();
  /** One for each speech so far. @type {Bookmark[]} */
  #bookmarks = [];

  /** @param {Lesson} lesson @param {() => void} finished */
  constructor(lesson, finished) {
    this.#lesson = lesson;
    this.finished = finished;
  }

  /** @param {Follower} follower */
  follow(follower) {
    this.#follower = follower;
    queueMicrotask(() => {
      follower.told({ type: "joined", protocol: 2, table: "", seat: ME, waited: 0, patience: 0 });
      void this.#run(0);
    });
  }

  /** A forced card is not played unasked, since there is something to read first. @type {Source["send"]} */
  send(command) {
    if (command.type !== "play" || command.id === "unasked" || this.stage !== "play") return false;
    this.#resume(command.card);
    return true;
  }

  /** @type {Source["ask"]} */
  async ask() {
    return { ...OFFLINE, code: "not_allowed" };
  }

  close() {
    this.#follower = undefined;
  }

  /** The pupil has read it. */
  next() {
    if (this.stage === "read" || this.stage === "retry") this.#resume("");
  }

  get canGoBack() {
    return this.#bookmarks.length > 1 && this.stage !== "watch";
  }

  /** To the speech before this one, with the cards as they lay. What was waited for never comes. */
  async back() {
    if (!this.canGoBack) return;
    const [{ at, table, trick, parts }] = this.#bookmarks.splice(-2);
    Object.assign(this, { stage: "watch", pointing: "" });
    this.#parts = parts;
    this.#tell(table);
    await this.#caughtUp();
    if (this.#sitting) this.#sitting.trick = trick; // a snapshot leaves out a finished trick
    await this.#run(at, true);
  }

  /** @param {Numbered} message @param {Sitting} sitting */
  shown(message, sitting) {
    this.#sitting = sitting;
    if (message.type === "ready") this.#resume("");
  }

  /** @param {number} from a step's place among those of all the scenes @param {boolean} [laid] whether its table is */
  async #run(from, laid = false) {
    const all = (this.#lesson.scenes ?? []).flatMap((scene, n) =>
      scene.steps.map((step) => ({ step, scene, number: n + 1 })),
    );
    for (let at = from; at < all.length; at++) {
      const { step, scene, number } = all[at];
      if (step === scene.steps[0] && !(laid && at === from)) {
        this.#parts.clear();
        this.saying = "";
        this.#tell(openingOf(scene, number));
      }
      this.progress = at / all.length;
      await this.#caughtUp();
      if (step.say) this.#bookmark(at);
      await this.#take(step);
      await this.#caughtUp();
    }
    this.#bookmark(all.length);
    this.progress = 1;
    this.finished();
    this.#say("moral", "finished");
  }

  /** @param {number} at */
  #bookmark(at) {
    const trick = [...(this.#sitting?.trick ?? [])];
    this.#bookmarks.push({ at, table: this.#table(), trick, parts: new Map(this.#parts) });
  }

  /** @param {LessonStep} step */
  async #take(step) {
    const { seat, card, won, say, points, games } = step;
    if (seat && card) return say ? this.#question(step, card, say) : this.#play(seat, card);
    const table = this.#table();
    if (points) this.#tell({ ...table, points, games: games ?? table.games });
    // A trick stays on the table while it is talked about.
    if (say) await this.#say(say, "read", step.point);
    if (!won || !table.deal) return;
    const { tricks } = table.deal;
    tricks[sideOf(won)] += 1;
    this.#tell({ type: "trick_won", seat: won, tricks });
  }

  /** @param {Seat} seat @param {string} card */
  async #play(seat, card) {
    this.#tell({ type: "turn", seat });
    if (query("pace") !== "instant") await new Promise((wake) => setTimeout(wake, THINKING_MS));
    this.#lay(seat, this.#inPart(card));
  }

  /** @param {LessonStep} step @param {string} right @param {string} asking */
  async #question({ same = [], wrong = {}, point }, right, asking) {
    const before = this.#table();
    const written = [right, ...same, ...Object.keys(wrong)];
    const legal = written.map((card) => this.#inPart(card));
    for (;;) {
      this.#tell({ type: "turn", seat: ME, legal });
      const card = await this.#say(asking, "play", point);
      const part = written[legal.indexOf(card)];
      this.#lay(ME, card);
      if (!wrong[part]) return void this.#parts.set(part, this.#inPart(right)).set(right, card);
      await this.#caughtUp();
      await this.#say(wrong[part], "retry");
      this.#tell(structuredClone(before));
    }
  }

  /** @param {string} card */
  #inPart = (card) => this.#parts.get(card) ?? card;

  /** @param {Seat} seat @param {string} card */
  #lay(seat, card) {
    const { dealer, turn_up_taken: taken } = this.#table().deal ?? {};
    this.#tell({ type: "card_played", seat, card });
    if (seat === dealer && !taken) this.#tell({ type: "turn_up_taken" });
  }

  /** @param {string} key @param {Script["stage"]} stage @returns {Promise<string>} the card, if one was asked for */
  async #say(key, stage, pointing = "") {
    this.saying = `lesson.${this.#lesson.name}.${key}`;
    Object.assign(this, { stage, pointing });
    if (this.#follower) speak(known(this.saying) ?? "");
    redraw();
    const answer = await new Promise((resume) => (this.#resume = resume));
    Object.assign(this, { stage: "watch", pointing: "" });
    redraw();
    return answer;
  }

  /** The screen takes its time over cards. An event that changes nothing shows when it is done. */
  #caughtUp() {
    return new Promise((resume) => {
      this.#resume = resume;
      this.#tell({ type: "ready", seats: [] });
    });
  }

  #table = () => /** @type {Wire.Snapshot} */ (structuredClone(this.#sitting?.table));

  /** @param {{ type: Numbered["type"], [field: string]: unknown }} message */
  #tell(message) {
    this.#follower?.told(/** @type {Numbered} */ ({ ...message, seq: ++this.#seq }));
  }
}
