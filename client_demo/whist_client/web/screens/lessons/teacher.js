// A lesson on the table's own screen, with the teacher's slip of paper above the cloth.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { prefs } from "../../lib/prefs.js";
import { known, t } from "../../lib/words.js";
import { markLearned } from "../../model/lessons.js";
import { cameo } from "../../parts/cameo.js";
import { button, icon, iconButton, ONCE } from "../../parts/controls.js";
import { taught } from "../../parts/terms.js";
import { Script } from "./script.js";

/** The one of the four who has given up her seat to the pupil. */
export const TEACHER = { kind: "bot", name: "Aouda" };

/** @param {Lesson} lesson */
export const titleOf = ({ name }) => known(`lesson.${name}.title`) ?? name;

/** @param {Lesson} lesson */
export const lessonAddress = ({ name }) => `${ROOT}learn/${name}${location.search}`;

const toTheList = () => go(`${ROOT}learn${location.search}`);

/** @param {Lesson} lesson @param {number} progress from 0 to 1 */
export function heading(lesson, progress) {
  return h(
    "header.lesson-heading",
    { vars: { progress } },
    iconButton("back", t("lessons.all"), toTheList),
    h("h2", null, taught(titleOf(lesson))),
  );
}

/** @param {Lesson} lesson @param {Lesson | undefined} following @param {Visit["tableScene"]} tableScene */
export function playedLesson(lesson, following, tableScene) {
  const script = new Script(lesson, () => markLearned(lesson.name));

  function action() {
    const mounted = (/** @type {HTMLElement} */ element) => element.focus({ preventScroll: true });
    const props = { ...ONCE, key: script.saying, "data-focus": true, mounted };
    const onward = () => (following ? go(lessonAddress(following)) : toTheList());
    switch (script.stage) {
      case "read":
        return button("next.primary", t("lessons.next"), () => script.next(), props);
      case "retry":
        return button("take-back.primary", t("lessons.retry"), () => script.next(), props);
      case "finished":
        return button("next-lesson.primary", t("lessons.onward"), onward, props);
    }
  }

  function stepBack() {
    const named = { ...ONCE, "aria-label": t("lessons.back"), title: t("lessons.back") };
    return button("step-back.round", icon("back"), () => script.back(), named);
  }

  function howToPlay() {
    const twoTaps = !prefs.oneTap && !prefs.oneTapBots && matchMedia("(pointer: coarse)").matches;
    return t(twoTaps ? "lessons.tap_twice" : "lessons.pick");
  }

  /** @param {Sitting} _ @param {string} note what the table has to say of the card just touched */
  function teacher(_, note) {
    const done = script.stage === "finished" && h("b", null, t("lessons.finished"), " ");
    const aside = script.stage === "play" && (note ? taught(note) : howToPlay());
    return h(
      "section.slip",
      { "data-stage": script.stage, "aria-label": titleOf(lesson) },
      h("p", { key: script.saying }, done, taught(known(script.saying) ?? "")),
      h(
        "footer",
        null,
        cameo(TEACHER),
        script.canGoBack && stepBack(),
        h("small", { "data-note": Boolean(note) }, aside),
        action(),
      ),
    );
  }

  const table = tableScene(script, {
    shown: (message, sitting) => script.shown(message, sitting),
    banner: () => heading(lesson, script.progress),
    teacher,
    tools: () => [],
  });
  const marks = () => ({ "data-hide": lesson.hide?.join(" "), "data-point": script.pointing });
  return {
    ...table,
    title: () => `${titleOf(lesson)} · ${t("title")}`,
    view: () => h("div.lesson", marks(), table.view()),
  };
}
