// /learn/practice gives five positions, and /learn/again the one that a review has handed over.
import { h } from "../../lib/dom.js";
import { go, query, ROOT } from "../../lib/navigate.js";
import { speak } from "../../lib/notices.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { refusal, t } from "../../lib/words.js";
import { myself } from "../../model/me.js";
import { handedOver, leaveAttempt, practiceAddress, TOPICS } from "../../model/practice.js";
import { reasonText } from "../../model/reasons.js";
import { socket } from "../../net/socket.js";
import { verdictText } from "../../panels/review/verdicts.js";
import { cameo } from "../../parts/cameo.js";
import { button, icon, iconButton, noticeLine, ONCE } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";
import { taught } from "../../parts/terms.js";
import { Attempt } from "./attempt.js";

/** @param {Visit} visit @returns {Scene} */
export function screen({ code, tableScene }) {
  const once = code === "AGAIN" && handedOver();
  const life = new AbortController();
  /** @type {Array<Pick<Wire.Exercise, "position" | "mine">> | undefined} */
  let exercises;
  /** @type {Wire.Error | undefined} */
  let problem;
  let at = 0;
  /** By place: one is asked again after a refusal, and its first answer stands. @type {boolean[]} */
  const answers = [];
  const title = () => t(once ? "practice.again" : "practice");
  const attempt = new Attempt(({ stage, tried }) => {
    if (stage === "judged") answers[at] ??= !tried?.verdict.mistake;
    speak(saying());
  });

  /** @param {number} place */
  function open(place) {
    at = place;
    if (exercises?.[at]) void attempt.begin(exercises[at].position, !once);
    else attempt.close();
    redraw();
  }

  async function fetchExercises() {
    const topic = TOPICS.find((each) => each === query("topic"));
    const answer = await socket.insist({ type: "practise", topic }, life.signal);
    if (life.signal.aborted) return;
    if (answer.type === "error") problem = answer;
    else exercises = answer.positions;
    open(0);
  }

  function saying() {
    const { stage, tried, start } = attempt;
    if (attempt.problem) return refusal(attempt.problem);
    if (stage === "choose") return t(exercises?.[at].mine ? "practice.ask.mine" : "practice.ask");
    if (stage === "playing") return t("practice.playing");
    if (stage === "over") return t("practice.took", { n: attempt.took });
    if (stage === "waiting" || !tried || !start) return t("loading");
    const { verdict, reason, facts } = tried;
    const about = { seats: start.table.seats, trump: start.table.deal?.trump };
    if (verdict.mistake) return verdictText(verdict, about);
    const why = reason && reasonText(reason, { ...about, card: verdict.card, facts });
    const sound = verdict.cost < 0.1 && !verdict.chance;
    if (sound && why) return `${t("practice.right")} ${why}`;
    if (!sound) return `${t("practice.fair")} ${verdictText(verdict, about)}`;
    const ofBest = { ...about, card: verdict.best, facts: verdict.facts };
    const maxim = verdict.reason ? reasonText(verdict.reason, ofBest) : "";
    return `${t("practice.right")} ${verdictText(verdict, about)} ${maxim}`.trim();
  }

  /** @param {Sitting} sitting */
  function actions(sitting) {
    const { stage } = attempt;
    const mounted = (/** @type {HTMLElement} */ element) => element.focus({ preventScroll: true });
    const first = { ...ONCE, key: stage, mounted };
    const again = (/** @type {Phrase} */ label) =>
      button("once-more.small.primary", t(label), () => open(at), first);
    const onward = once
      ? again("practice.once_more")
      : button("next.small.primary", t("lessons.next"), () => open(at + 1), first);
    const soFar = () => loadPanel(import("./so-far.js"), sitting);
    if (attempt.problem) return again("retry");
    if (stage === "over") return onward;
    const played = (sitting.table.deal?.played.length ?? 0) > 3;
    const label = t("practice.so_far");
    if (stage === "choose" || stage === "waiting") {
      return played && button("so-far.small", label, soFar);
    }
    const named = { "aria-label": label, title: label };
    const lookBack = played && button("so-far.round", icon("trick"), soFar, named);
    if (stage === "judged") {
      const playOn = button("play-on.small", t("practice.play_on"), () => attempt.playOn(), {
        ...ONCE,
        key: "play-on",
      });
      return [lookBack, playOn, onward];
    }
    const stop = t(once ? "practice.once_more" : "practice.skip");
    const skip = () => open(once ? at : at + 1);
    return [lookBack, button("skip.small", stop, skip, { ...ONCE, key: "skip" })];
  }

  /** @param {Sitting} sitting @param {string} note what the table has to say of the card just touched */
  function teacher(sitting, note) {
    const wrong = attempt.stage === "judged" && attempt.tried?.verdict.mistake;
    return h(
      "section.slip.practice",
      { "data-stage": wrong ? "retry" : attempt.stage, "aria-label": title() },
      h(
        "p",
        { key: attempt.stage, tabindex: attempt.stage === "judged" ? 0 : null },
        taught(saying()),
      ),
      h("footer", null, h("small", { "data-note": Boolean(note) }, note), actions(sitting)),
    );
  }

  function heading() {
    const total = exercises?.length ?? 1;
    const leave = () => (once ? leaveAttempt() : go(ROOT));
    return h(
      "header.lesson-heading",
      { vars: { progress: at / total } },
      iconButton("back", t(once ? "practice.back" : "home"), leave),
      h("h2", null, once ? title() : t("practice.place", { n: at + 1, total })),
    );
  }

  /** Before the first position, and after the last. */
  function lounge() {
    const total = exercises?.length;
    const right = answers.filter(Boolean).length;
    const summary = total ? t("practice.done", { n: right, total }) : t("practice.none");
    const more = () => go(practiceAddress(query("topic")), { replace: true });
    const ended = (exercises && !exercises[at]) || problem;
    return h(
      "main.lounge",
      null,
      banner(title(), exercises && !exercises[at] ? summary : t("practice.intro"), cameo(myself())),
      h(
        "div.hall",
        null,
        problem && h("div.paper", null, noticeLine(refusal(problem))),
        !ended && h("p.paper", { role: "status" }, t("practice.finding")),
        total && at === total && right < total ? h("p.paper", null, t("practice.come_back")) : null,
        ended && button("practise.gilt.big", t(total ? "practice.more" : "retry"), more),
        h(
          "div.links",
          null,
          button("home.plain", t("home"), () => go(ROOT)),
        ),
      ),
    );
  }

  const table = tableScene(attempt, {
    shown: (message, sitting) => attempt.shown(message, sitting),
    banner: heading,
    teacher,
    tools: () => [],
  });
  if (once) {
    exercises = [{ position: once, mine: false }];
    open(0);
  } else {
    void fetchExercises();
  }
  return {
    ...table,
    title: () => `${title()} · ${t("title")}`,
    view() {
      if (!attempt.start) problem ??= attempt.problem;
      const playing = exercises?.[at] && attempt.start;
      return playing ? h("div.lesson", { "data-hide": "games tags" }, table.view()) : lounge();
    },
    close() {
      life.abort();
      table.close?.();
    },
  };
}
