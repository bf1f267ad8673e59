import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "#web/lib/words.js";
import { verdictText } from "#web/panels/review/verdicts.js";

const bot = (name) => ({ kind: "bot", name, level: "normal" });
const seats = { N: bot("Fogg"), E: bot("Stuart"), S: bot("Aouda"), W: bot("Ralph") };

test("a missed ruff says that the better card is a trump, since a two hardly looks the stronger", async () => {
  const onTable = { seat: "E", card: "5H" };
  const verdict = {
    ...{ card: "KC", best: "2D", cost: 0.3, mistake: true },
    ...{ slip: "did_not_win", slip_facts: onTable },
    ...{ reason: "ruff", facts: { ...onTable, suit: "H" } },
  };
  for (const [language, trump] of Object.entries({ pl: /atut/, en: /trump/ })) {
    await setLanguage(language);
    assert.match(verdictText(verdict, { seats, trump: "D" }), trump);
  }
});

test("a mistake that no rule explains says how it was found, and one that has a rule does not", async () => {
  await setLanguage("en");
  const verdict = { card: "4C", best: "9S", cost: 0.5, mistake: true };
  const told = (more) => verdictText({ ...verdict, ...more }, { seats, trump: "D" });
  assert.match(told(), /both were tried/);
  for (const more of [{ slip: "too_high" }, { reason: "safe_lead" }, { mistake: false }]) {
    assert.doesNotMatch(told(more), /both were tried/);
  }
});
