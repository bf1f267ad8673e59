import assert from "node:assert/strict";
import { test } from "node:test";
import { patch } from "#web/lib/dom.js";
import { me } from "#web/model/me.js";
import { news } from "#web/screens/home/carry-on.js";

test("a table is dated by its last card, and before any by my sitting down", () => {
  const bot = { kind: "bot", name: "Fogg", level: "normal" };
  const table = {
    seat: "S",
    seats: { N: bot, E: bot, S: { kind: "human", name: "Ala", status: "away" }, W: bot },
    phase: "playing",
    points: { NS: 0, EW: 0 },
    games: { NS: [], EW: [] },
    settings: { level: "normal" },
    age: 180,
  };
  me.now = { tables: [5, null].map((idle) => ({ ...table, table: `T${idle}`, idle })) };
  const shown = document.createElement("div");
  patch(shown, news(new AbortController().signal)());
  const dates = [...shown.querySelectorAll("small")].map((line) =>
    line.textContent.split(" · ").pop(),
  );
  assert.deepEqual(dates, ["now", "3 minutes ago"]);
});
