import assert from "node:assert/strict";
import { test } from "node:test";
import { h, patch } from "#web/lib/dom.js";
import { withMarks } from "#web/lib/marks.js";
import { explained, taught } from "#web/parts/terms.js";

const SENTENCE = withMarks("The winners [led|lead] a [trick], a [trick] and a [finesse].");

function shown(content) {
  const p = document.createElement("p");
  patch(p, content);
  return [p.textContent, [...p.querySelectorAll("[data-term]")].map((it) => it.dataset.term)];
}

test("only what a phrase marks is a term, and each only once", () => {
  assert.deepEqual(shown(taught(SENTENCE)), [
    "The winners led a trick, a trick and a finesse.",
    ["lead", "trick", "finesse"],
  ]);
});

test("somebody who is not a learner is offered only the rare terms", () => {
  assert.deepEqual(shown(explained(SENTENCE))[1], ["finesse"]);
});

test("a mark reaches no text or attribute, and a flag in a name stays whole", () => {
  const flag = "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}";
  const p = document.createElement("p");
  patch(p, h("b", { title: withMarks("a [trick]") }, withMarks(`${flag} [led|lead]`)));
  assert.deepEqual([p.firstChild.title, p.textContent], ["a trick", `${flag} led`]);
});
