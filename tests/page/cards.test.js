import assert from "node:assert/strict";
import { test } from "node:test";
import { rowsOf } from "#web/model/cards.js";

const hand = (lengths) =>
  Object.entries(lengths).flatMap(([suit, n]) =>
    [..."AKQJT98765432".slice(0, n)].map((rank) => rank + suit),
  );
const suitsOf = (rows) => rows.map((row) => row.map((card) => card[1]).join(""));

test("a phone's rows part between suits where they fit", () => {
  for (const [lengths, rows] of [
    [{ S: 5, H: 3, C: 3, D: 2 }, ["SSSSSDD", "CCCHHH"]],
    [{ S: 4, H: 5, C: 2, D: 2 }, ["SSSSDD", "CCHHHHH"]],
    [{ S: 9, H: 4 }, ["SSSSSSS", "SSHHHH"]],
    [{ S: 2, H: 1 }, ["SSH"]],
  ]) {
    assert.deepEqual(suitsOf(rowsOf(hand(lengths), "S", 8)), rows);
  }
});
