import assert from "node:assert/strict";
import { test } from "node:test";
import { nextToPlay, rowsOf } from "#web/model/cards.js";

const hand = (lengths) =>
  Object.entries(lengths).flatMap(([suit, n]) =>
    [..."AKQJT98765432".slice(0, n)].map((rank) => rank + suit),
  );
const USUAL = { trumps: "left", ranks: "falling" };
const suitsOf = (rows) => rows.map((row) => row.map((card) => card[1]).join(""));

test("a phone's rows part between suits where they fit", () => {
  for (const [lengths, rows] of [
    [{ S: 5, H: 3, C: 3, D: 2 }, ["SSSSSDD", "CCCHHH"]],
    [{ S: 4, H: 5, C: 2, D: 2 }, ["SSSSDD", "CCHHHHH"]],
    [{ S: 9, H: 4 }, ["SSSSSSS", "SSHHHH"]],
    [{ S: 2, H: 1 }, ["SSH"]],
  ]) {
    assert.deepEqual(suitsOf(rowsOf(hand(lengths), "S", 8, USUAL)), rows);
  }
});

test("a hand is in the order that I chose", () => {
  const cards = "AS 7S KH 4H QC 9D 2D".split(" ");
  for (const [trump, trumps, ranks, order] of [
    ["D", "left", "falling", "9D 2D AS 7S KH 4H QC"],
    ["D", "right", "falling", "QC KH 4H AS 7S 9D 2D"],
    ["D", "fixed", "rising", "7S AS 4H KH QC 2D 9D"],
    ["NT", "left", "falling", "AS 7S KH 4H QC 9D 2D"],
  ]) {
    assert.equal(rowsOf(cards, trump, 13, { trumps, ranks })[0].join(" "), order);
  }
});

test("trumps keep their end, and fixed suits their order, in any hand and two rows", () => {
  for (const lengths of [
    { S: 5, H: 3, C: 3, D: 2 },
    { S: 4, H: 5, D: 4 },
    { S: 2, H: 2, C: 5, D: 4 },
  ]) {
    const suits = (trumps) => suitsOf(rowsOf(hand(lengths), "S", 8, { ...USUAL, trumps })).join("");
    assert.match(suits("left"), /^S/);
    assert.match(suits("right"), /S$/);
    assert.match(suits("fixed"), /^S*H*C*D*$/);
  }
});

test("while a card is in the air, the next to play is its player's left", () => {
  const played = (seats) => [...seats].map((seat) => ({ seat }));
  assert.equal(nextToPlay({ played: played("SW") }), "N");
  assert.equal(nextToPlay({ played: played("SWNE"), last_winner: "E" }), "E");
  assert.equal(nextToPlay({ played: played("SWNE"), turn: { seat: "W" } }), "W");
});
