import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "#web/lib/words.js";
import { myName } from "#web/model/me.js";
import { nameAt, nameText, shortened } from "#web/model/seats.js";

test("the names that stand for none are sent in English, and read in my language", async () => {
  await setLanguage("pl");
  const [N, E, S, W] = ["Guest", "Former player", "Guest", "Guests"].map((name) => ({ name }));
  const seats = { N, E, S, W };
  const shown = Object.keys(seats).map((seat) => nameAt(seats, seat));
  assert.deepEqual(shown, ["Gość (N)", "Były gracz", "Gość (S)", "Guests"]);
  assert.deepEqual([myName(), nameText(myName()), shortened(myName())], ["Guest", "Gość", "Gość"]);
});
