import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "#web/lib/words.js";
import { honoursText, rubberText, tricksText } from "#web/model/score-words.js";

const pair = ([NS, EW]) => ({ NS, EW });
const line = (tricks, held, honourPoints = [0, 0], why = null) => ({
  tricks: pair(tricks),
  trick_points: pair(tricks.map((taken) => Math.max(0, taken - 6))),
  honours_held: pair(held),
  honour_points: pair(honourPoints),
  honours_void: why,
});

const LINES = [
  line([7, 6], [2, 2]),
  line([2, 11], [3, 1], [2, 0]),
  line([5, 8], [4, 0], [0, 0], "at_four"),
  line([9, 4], [1, 3], [0, 0], "not_played"),
];
const TABLE = { rubber: { side: "EW", value: 3 }, games: pair([[2], [2, 1]]) };
const TOLD = {
  en: [
    "We took 7 tricks, 1 over six: 1 point.",
    "Each side held two honours, so nobody scores for them.",
    "They took 11 tricks, 5 over six: 5 points.",
    "We held 3 honours: 2 points.",
    "They took 8 tricks, 2 over six: 2 points.",
    "We held 4 honours, but they don’t count for a side that began the deal on 4 points.",
    "We took 9 tricks, 3 over six: 3 points.",
    "They held 3 honours, but this table plays without honours.",
    "They win the rubber: double 2 + single 1 + 2 for the rubber − double 2 = 3 points.",
  ],
  pl: [
    "Wzięliśmy 7 lew, czyli 1 ponad sześć: 1 punkt.",
    "Każda para miała po dwa honory, więc nikt ich nie liczy.",
    "Przeciwnicy wzięli 11 lew, czyli 5 ponad sześć: 5 punktów.",
    "Mieliśmy 3 honory: 2 punkty.",
    "Przeciwnicy wzięli 8 lew, czyli 2 ponad sześć: 2 punkty.",
    "Mieliśmy 4 honory, ale nie liczą się parze, która zaczęła rozdanie z 4 punktami.",
    "Wzięliśmy 9 lew, czyli 3 ponad sześć: 3 punkty.",
    "Przeciwnicy mieli 3 honory, ale przy tym stole gra się bez honorów.",
    "Przeciwnicy wygrywają robra: podwójna 2 + pojedyncza 1 + 2 za robra − podwójna 2 = 3 punkty.",
  ],
};

for (const [language, sentences] of Object.entries(TOLD)) {
  test(`each kind of score is put into words: ${language}`, async () => {
    await setLanguage(language);
    const told = LINES.flatMap((line) => [tricksText(line, "S"), honoursText(line, "S")]);
    told.push(rubberText(TABLE, "S"));
    assert.deepEqual(
      told.map((sentence) => sentence.replace(/\s/g, " ")),
      sentences,
    );
  });
}
