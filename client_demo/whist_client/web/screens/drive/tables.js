// A round's tables on the desk, and typing a hall table's tricks: one tap on it, one on the number.
import { h } from "../../lib/dom.js";
import { speak, toast } from "../../lib/notices.js";
import { openPanel, redraw } from "../../lib/stage.js";
import { listOf, t } from "../../lib/words.js";
import { button, dropDown } from "../../parts/controls.js";
import { bySide } from "./wording.js";

const TRICKS = 13;
const SIDES = /** @type {const} */ (["NS", "EW"]);

/** @param {Drive} drive @param {number} round @param {Wire.DriveTable[]} all @param {() => void} back */
export function tables(drive, round, all, back) {
  const cards = all.map((stored) => {
    const waiting = drive.outbox.waitingFor(`${round}/${stored.number}`)?.score;
    const table = waiting?.type === "hall_result" ? { ...stored, tricks: waiting.tricks } : stored;
    const unsent = Boolean(waiting) && drive.isOffline;
    const done = table.tricks.length === drive.now.conditions.deals;
    const taken = table.tricks.length > 0 && bySide(table.tricks);
    const pairs = SIDES.map((side) =>
      h(
        "span.pair",
        null,
        h("span", { translate: "no" }, drive.pair(table, side)),
        " ",
        taken && h("b", null, taken[side]),
        " ",
      ),
    );
    const heading = h(
      "span.number",
      null,
      h("b", null, t("drive.table", { n: table.number })),
      " ",
      h("small", null, t("drive.round", { n: round })),
      " ",
    );
    const props = { "data-table": table.number, "data-done": done, "data-unsent": unsent };
    const type = () => openPanel(tricksPanel(drive, round, table, back));
    const verb = h(
      "span.verb",
      null,
      t(unsent ? "drive.waits" : done ? "drive.change" : "drive.enter_tricks"),
    );
    const card = table.table
      ? h("div.table-card", props, heading, pairs, progress(drive, table, done))
      : button("tricks.table-card", [heading, pairs, verb], type, props);
    return h("li", { key: table.number }, card);
  });
  return h("ul.table-cards", { key: round }, cards);
}

/** @param {Drive} drive @param {Wire.DriveTable} table @param {boolean} done */
function progress(drive, table, done) {
  const { deals } = drive.now.conditions;
  const { deal = 1, tricks = 0, ready = false, absent = [] } = drive.progressOf(table) ?? {};
  const away = absent.map((seat) => drive.nameOf(table.seats[seat]));
  const state = done
    ? [t(ready ? "drive.table.ready" : "drive.table.done")]
    : [
        deals > 1 && t("deal_of", { n: deal, length: deals }),
        t("drive.table.tricks", { n: tricks }),
      ];
  const share = done ? 1 : (deal - 1 + tricks / TRICKS) / deals;
  return [
    h("span.meter", { vars: { share } }),
    h("small", null, [t("drive.online"), ...state].filter(Boolean).join(" · ")),
    away.length > 0 && h("small.away", null, t("drive.table.away", { names: listOf(away) })),
  ];
}

/** @param {Drive} drive @param {number} round @param {Wire.DriveTable} table @param {() => void} back @returns {Panel} */
function tricksPanel(drive, round, table, back) {
  const { deals } = drive.now.conditions;
  const { number } = table;
  const tricks = Array.from({ length: deals }, (_, deal) => table.tricks[deal] ?? -1);
  const [ours, theirs] = SIDES.map((side) => drive.pair(table, side));
  function save() {
    drive.outbox.post({ type: "hall_result", round, number, tricks, replaces: table.tricks });
    back();
    const gaps = { n: number, ours, theirs, ...bySide(tricks) };
    if (drive.isOffline) toast(`${t("drive.entered", gaps)} ${t("drive.waits")}`);
    else speak(t("drive.entered", gaps));
  }
  async function clear() {
    const letter = drive.outbox.waitingFor(`${round}/${number}`);
    if (letter && !letter.sent) drive.outbox.drop(letter);
    else if (!(await drive.give({ type: "clear_result", round, number }))) return;
    back();
    redraw();
  }
  /** @param {number} deal */
  function keypad(deal) {
    const label = deals > 1 && t("deal_of", { n: deal + 1, length: deals });
    const keys = Array.from({ length: TRICKS + 1 }, (_, n) => {
      function choose() {
        tricks[deal] = n;
        return deals > 1 ? redraw() : save();
      }
      const rest = h("small", null, t("drive.to", { n: TRICKS - n }));
      const props = { key: n, "data-tricks": n, "aria-pressed": String(tricks[deal] === n) };
      return button("took", [h("b", null, n), " ", rest], choose, props);
    });
    const group = {
      role: "group",
      "aria-label": label || t("drive.tricks"),
      "data-deal": deal + 1,
    };
    return [label && h("h3", null, label), h("div.keypad", group, keys)];
  }
  function view() {
    const { now } = drive;
    return [
      h("p.how-many", null, t("drive.how_many"), " ", h("b", { translate: "no" }, ours)),
      h("p.quiet", null, t("drive.against", { pair: theirs })),
      tricks.map((_, deal) => keypad(deal)),
      deals > 1 &&
        button("save-tricks.primary.big", t("drive.save"), save, { disabled: tricks.includes(-1) }),
      table.tricks.length > 0 && button("clear-result", t("drive.clear"), clear),
      round < now.round && h("p.quiet", null, t("drive.correct.help")),
    ];
  }
  return {
    title: () => `${t("drive.table", { n: number })} · ${t("drive.round", { n: round })}`,
    view,
  };
}

/** One that is missing from an earlier round. @param {Drive} drive @param {number} round @param {number} number @param {() => void} back */
export async function typeResult(drive, round, number, back) {
  const tables = (await drive.wholeSheet())?.rounds[round - 1]?.tables;
  const table = tables?.find((each) => each.number === number);
  if (table) openPanel(tricksPanel(drive, round, table, back));
}

/** Any round's hall tables. @param {Drive} drive @param {() => void} back @returns {Panel} */
export function correctingPanel(drive, back) {
  let round = Math.max(1, drive.now.round - Number(drive.now.phase === "playing"));
  function view() {
    const rounds = drive.sheet?.rounds;
    if (!rounds) return h("p.quiet", null, t("loading"));
    const options = rounds.map((_, n) => [`${n + 1}`, t("drive.round", { n: n + 1 })]);
    const inHall = rounds[round - 1]?.tables.filter(({ table }) => !table) ?? [];
    return [
      dropDown(
        "round",
        t("drive.which_round"),
        options,
        round,
        (n) => ((round = Number(n)), redraw()),
      ),
      inHall.length ? tables(drive, round, inHall, back) : h("p", null, t("drive.no_hall")),
    ];
  }
  return { title: () => t("drive.correct"), view };
}
