import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { store } from "#web/lib/storage.js";
import { mayBeSame, readTotal, splitInTwo } from "#web/model/drive-names.js";
import { Outbox } from "#web/model/drive-outbox.js";
import { OFFLINE } from "#web/net/socket.js";

const result = (tricks, replaces = []) => ({
  type: "hall_result",
  round: 1,
  number: 1,
  tricks: [tricks],
  replaces,
});
const settle = () => new Promise((done) => setTimeout(done));

/** Opens the page again with a signal, and returns what is sent. */
async function sentLater(answer = { type: "tournament" }) {
  const sent = [];
  const outbox = new Outbox(
    "CODE",
    async (score) => (sent.push([score.tricks, score.replaces]), answer),
    () => {},
  );
  await outbox.send();
  await outbox.send();
  return { sent, left: outbox.letters };
}

beforeEach(() => store("outbox", []));

test("a result typed again with no signal goes once, as it was last typed", async () => {
  const outbox = new Outbox("CODE", () => Promise.resolve(OFFLINE), assert.fail);
  outbox.post(result(9));
  await settle();
  outbox.post(result(8, [9]));
  await settle();
  assert.deepEqual(await sentLater(), { sent: [[[8], []]], left: [] });
});

test("one that may have arrived is sent again, and then corrected", async () => {
  const outbox = new Outbox("CODE", () => settle().then(() => OFFLINE), assert.fail);
  outbox.post(result(9));
  await settle();
  outbox.post(result(8, [9]));
  await settle();
  const { sent } = await sentLater();
  assert.deepEqual(sent, [
    [[9], []],
    [[8], [9]],
  ]);
});

test("one that is refused stays to be seen, and is not sent again", async () => {
  new Outbox("CODE", () => Promise.resolve(OFFLINE), assert.fail).post(result(9));
  await settle();
  const { sent, left } = await sentLater({ type: "error", code: "not_allowed" });
  assert.deepEqual([sent.length, left[0].refused.code], [1, "not_allowed"]);
});

test("a total is read as it is written on a card", () => {
  const typed = ["78", " 78½", "78,5", "78.50", "78 1/2", "78.0", "7 8", "78.3", "x"];
  assert.deepEqual(typed.map(readTotal), [78, 78.5, 78.5, 78.5, 78.5, 78, NaN, NaN, NaN]);
});

test("a name may be a fuller one on the list, and not one that only shares a word", () => {
  const typed = ["łucja", "Lucja Zolc", "Żółć, Łucja", "Łucja Kot", "Luc"];
  const found = typed.map((name) => mayBeSame(name, "Łucja Żółć"));
  assert.deepEqual(found, [true, true, true, false, false]);
});

test("a row is split at its joint, or else in the middle", () => {
  assert.deepEqual(splitInTwo("Ann and Bob Lee"), ["Ann", "Bob Lee"]);
  assert.deepEqual(splitInTwo("Ann Lee Bob Ray"), ["Ann Lee", "Bob Ray"]);
});
