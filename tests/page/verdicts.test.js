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
