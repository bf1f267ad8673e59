// /learn lists the lessons, /learn/NAME plays one, and /learn/next the first that I haven't done.
import { serverless } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { codeIn, go, ROOT } from "../../lib/navigate.js";
import { t } from "../../lib/words.js";
import { learnFor } from "../../model/learner.js";
import { learned, shareLearned } from "../../model/lessons.js";
import { practiceAddress } from "../../model/practice.js";
import { everywhere } from "../../panels/everywhere.js";
import { cameo } from "../../parts/cameo.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";
import { taught } from "../../parts/terms.js";
import { coachedDeal, forgetFinishedDeal } from "./coached.js";
import written from "./lessons.json";
import { lessonAddress, playedLesson, TEACHER, titleOf } from "./teacher.js";

const LESSONS = /** @type {Lesson[]} */ (/** @type {unknown} */ (written));

const firstUndone = () => LESSONS.find(({ name }) => !learned().includes(name));

/** @param {Visit} visit @returns {Scene} */
export function screen({ code, notice, tableScene }) {
  void shareLearned();
  const lesson =
    code === "NEXT" ? firstUndone() : LESSONS.find(({ name }) => codeIn(name) === code);
  if (!lesson?.deal) forgetFinishedDeal();
  if (!lesson) return { title: () => `${t("lessons")} · ${t("title")}`, view: () => list(notice) };
  learnFor();
  history.replaceState(history.state, "", lessonAddress(lesson));
  if (lesson.deal) return coachedDeal(lesson, lesson.deal, tableScene);
  return playedLesson(lesson, LESSONS[LESSONS.indexOf(lesson) + 1], tableScene);
}

/** @param {string} notice */
function list(notice) {
  const next = firstUndone();
  const groups = [...new Set(LESSONS.map(({ group }) => group))];
  const verb = next === LESSONS[0] ? "lessons.start" : "lessons.go_on";
  const begin =
    next &&
    button("begin.gilt.big", t(verb, { title: titleOf(next) }), () => go(lessonAddress(next)), {
      "data-focus": true,
    });
  const home = button("home.plain", t("home"), () => go(ROOT));
  return h(
    "main.lounge",
    null,
    banner(t("lessons"), t(next ? "lessons.intro" : "lessons.all_done"), cameo(TEACHER)),
    h(
      "div.hall",
      null,
      begin ??
        (!serverless &&
          button("practise.gilt.big", t("tile.practise"), () => go(practiceAddress()))),
      h("div.paper.syllabus", null, noticeLine(notice), groups.map(section)),
      h("div.links", null, home, everywhere("plain")),
    ),
  );
}

/** @param {string} group */
function section(group) {
  const lines = LESSONS.filter((lesson) => lesson.group === group).map((lesson) => {
    const done = learned().includes(lesson.name);
    const label = [
      h("i", { "aria-hidden": "true" }, done ? "✓" : LESSONS.indexOf(lesson) + 1),
      titleOf(lesson),
      done && h("span.unseen", null, `, ${t("lessons.done")}`),
    ];
    const props = { "data-lesson": lesson.name, "data-done": done };
    return h(
      "li",
      null,
      button("lesson.item", label, () => go(lessonAddress(lesson)), props),
    );
  });
  return [
    h("h2", null, taught(t(/** @type {Phrase} */ (`lessons.${group}`)))),
    h("ul", null, lines),
  ];
}
