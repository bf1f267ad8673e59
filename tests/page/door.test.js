import assert from "node:assert/strict";
import { test } from "node:test";
import { dropWish, myWish } from "#web/model/entering.js";
import { socket } from "#web/net/socket.js";
import { screen } from "#web/screens/door/door.js";

test("going back to my seat names it, so that no other is given if it has just gone", async (t) => {
  t.mock.method(socket, "insist", async () => ({ type: "lobby", table: "ABCD", yours: "W" }));
  t.mock.method(socket, "listen", () => {});
  const door = screen({ code: "ABCD", notice: "" });
  await Promise.resolve();
  door.close();
  const { type, seat } = myWish().entry;
  dropWish();
  assert.deepEqual([type, seat], ["join", "W"]);
});
