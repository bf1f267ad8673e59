// Rubbers that are counted only in this browser's storage. They go into my record once.
import { recall, store } from "../lib/storage.js";
import { socket } from "../net/socket.js";

/** @typedef {{ won: number, lost: number, pointsWon: number, pointsLost: number }} OldTally */

const tallies = () => recall("record", /** @type {Record<string, OldTally>} */ ({}));

export const hadOldRecord = () => Boolean(recall("recordId", ""));

/** The browser's copy goes only once the server has them. The id makes a second try harmless. */
export async function importOldRecord() {
  const counted = Object.entries(tallies());
  if (!counted.length) return;
  const browser = recall("recordId", "") || crypto.getRandomValues(new Uint32Array(2)).join("-");
  store("recordId", browser);
  const rubbers = counted.map(([against, { won, lost, pointsWon, pointsLost }]) => {
    return [against, { won, lost, points_won: pointsWon, points_lost: pointsLost }];
  });
  const answer = await socket.ask({
    type: "import_rubbers",
    browser,
    rubbers: Object.fromEntries(rubbers),
  });
  if (answer.type === "me") store("record", null);
}
