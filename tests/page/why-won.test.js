import assert from "node:assert/strict";
import { test } from "node:test";
import { t } from "#web/lib/words.js";
import { whyWon } from "#web/model/why-won.js";

test("each way of winning a trick has its words", () => {
  for (const [cards, trump, winner, why] of [
    ["5S 9S AD 2S", "H", "E", "highest"],
    ["5S 9S AD 2S", "NT", "E", "highest"],
    ["5S 9C AD 2C", "H", "N", "unfollowed"],
    ["AS 2H KS 3S", "H", "E", "ruff"],
    ["AS 2H 3H 3S", "H", "S", "highest_trump"],
    ["5S 9S AD 2S", "S", "E", "highest_trump"],
    ["5S 9C AD 2C", "S", "N", "only_trump"],
  ]) {
    const plays = cards.split(" ").map((card, n) => ({ seat: "NESW"[n], card }));
    const sitting = { lastTrick: { plays, winner }, table: { deal: { trump } } };
    assert.equal(whyWon(sitting), t(`why_won.${why}`, { suit: "spades" }), cards);
  }
});
