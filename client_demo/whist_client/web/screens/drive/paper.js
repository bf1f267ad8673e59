// A drive on paper cards: blank ones to print, and a total to type for each at the end.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { figure, language, t } from "../../lib/words.js";
import { readTotal } from "../../model/drive-names.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, toggle } from "../../parts/controls.js";
import { deed, named, section } from "../../parts/papers.js";
import { trumpMark } from "./pieces.js";
import { sumText, trumpsIn } from "./wording.js";

const CARDS_A_SHEET = 4;

/** @typedef {{ halves?: boolean, printing?: boolean, drafts: Map<string, string[]> }} Desk */
/** @type {WeakMap<Drive, Desk>} */
const desks = new WeakMap();

/** @param {Drive} drive */
function deskOf(drive) {
  if (!desks.has(drive)) desks.set(drive, { drafts: new Map() });
  return /** @type {Desk} */ (desks.get(drive));
}

/** @param {Drive} drive */
export function printCardsButton(drive) {
  function printCards() {
    deskOf(drive).printing = true;
    redraw();
    setTimeout(print);
  }
  return deed("print-cards", "print", t("drive.print_cards"), printCards);
}

/** Seen only on paper: one for each player and a few to spare. @param {Drive} drive */
export function blankCards(drive) {
  if (!deskOf(drive).printing) return null;
  const { conditions, players } = drive.now;
  const rounds = Array.from({ length: conditions.rounds }, (_, index) => index + 1);
  const middle = Math.ceil(rounds.length / 2);
  const heads = ["#", t("drive.card.trumps"), t("drive.card.tricks"), t("drive.card.initials")];
  /** @param {number[]} numbers @param {string} sum */
  const half = (numbers, sum) =>
    h(
      "table",
      null,
      h(
        "tr",
        null,
        heads.map((head) => h("th", null, head)),
      ),
      numbers.map((n) =>
        h(
          "tr",
          null,
          h("td", null, n),
          h("td", null, trumpsIn(conditions, n).map(trumpMark)),
          h("td"),
          h("td"),
        ),
      ),
      h("tr.total", null, h("th", { colspan: 2 }, sum), h("td", { colspan: 2 })),
    );
  const ways = /** @type {const} */ (["up", "down"]);
  const card = h(
    "div.blank-card",
    null,
    h("h2", null, named(drive.title)),
    h("p.rule", null, t("drive.your_name")),
    conditions.prizes_by_card &&
      h(
        "p.ways",
        null,
        ways.map((way) => h("span", null, t(`drive.card.${way}`))),
      ),
    h(
      "div",
      null,
      half(rounds.slice(0, middle), t("drive.first_half")),
      rounds.length > 1 && half(rounds.slice(middle), t("drive.second_half")),
    ),
    h("p.rule", null, t("drive.total")),
  );
  const count = (Math.floor(players / CARDS_A_SHEET) + 1) * CARDS_A_SHEET;
  return h("div.blank-cards", null, Array(count).fill(card));
}

/** @param {Drive} drive */
export function paperDesk(drive) {
  async function finish() {
    const sum = drive.news.paper;
    const right = sum && !sum.missing && sum.typed === sum.expected;
    const ask = () => confirmFirst(t("drive.accept.question"), sumText(drive), t("drive.accept"));
    if (right || (await ask())) await drive.give({ type: "end_drive", accept: !right });
  }
  const waiting = drive.outbox.letters.some(({ refused }) => !refused);
  return section(
    t("drive.totals"),
    h("p.quiet", null, t("drive.totals.help")),
    totals(drive),
    button("finish.gilt.big", t("drive.show_result"), finish, {
      disabled: !drive.news.paper?.typed || (waiting && drive.isOffline),
    }),
  );
}

/** @param {Drive} drive @returns {Panel} */
export const totalsPanel = (drive) => ({
  title: () => t("drive.totals"),
  view: () => totals(drive),
});

/** @param {Drive} drive */
function totals(drive) {
  const desk = deskOf(drive);
  const { compare } = new Intl.Collator(language());
  const people = drive.people.sort((one, other) => compare(one.name, other.name));
  desk.halves ??= people.some((row) => row.totals?.length === 2);
  const flip = (/** @type {boolean} */ on) => ((desk.halves = on), desk.drafts.clear(), redraw());
  const sum = drive.news.paper;
  const state = sum?.missing ? "open" : sum?.typed === sum?.expected ? "right" : "wrong";
  return [
    drive.now.conditions.rounds > 1 && toggle("halves", t("drive.halves"), desk.halves, flip),
    h(
      "ul.card-totals",
      null,
      people.map((row) => totalLine(drive, desk, row)),
    ),
    h("p.paper-sum", { "data-show": "sum", "data-state": state, role: "status" }, sumText(drive)),
  ];
}

/** @param {Drive} drive @param {Desk} desk @param {Wire.Standing} row */
function totalLine(drive, desk, row) {
  const { id: entrant, name, rounds } = row;
  const waiting = drive.outbox.waitingFor(entrant)?.score;
  const known = (waiting?.type === "card_total" ? waiting.totals : row.totals) ?? [];
  const whole = known.length ? [known.reduce((sum, each) => sum + each)] : [];
  const shown = !desk.halves ? whole : known.length === 2 ? known : [];
  const labels = desk.halves ? [t("drive.first_half"), t("drive.second_half")] : [t("drive.total")];
  const texts =
    desk.drafts.get(entrant) ?? labels.map((_, n) => (n in shown ? figure(shown[n]) : ""));
  const unreadable = (/** @type {string} */ text) => text.trim() && Number.isNaN(readTotal(text));

  function save() {
    const typed = desk.drafts.get(entrant);
    const numbers = typed?.filter((text) => text.trim()).map(readTotal) ?? [];
    if (typed && !numbers.some(Number.isNaN) && [0, labels.length].includes(numbers.length)) {
      desk.drafts.delete(entrant);
      drive.outbox.post({ type: "card_total", entrant, totals: numbers, rounds });
    }
    redraw();
  }
  const fields = labels.map((label, n) =>
    h("input", {
      key: label,
      name: "total",
      value: texts[n],
      inputmode: "decimal",
      enterkeyhint: "next",
      autocomplete: "off",
      placeholder: desk.halves && n + 1,
      "aria-label": `${name}: ${label}`,
      "aria-invalid": String(Boolean(unreadable(texts[n]))),
      oninput: (/** @type {any} */ event) => {
        texts[n] = event.target.value;
        desk.drafts.set(entrant, texts);
      },
      onblur: save,
      onkeydown: nextOnEnter,
    }),
  );
  const notes = [
    rounds && t("drive.n_rounds", { n: rounds }),
    desk.halves && whole.length > 0 && `${t("drive.total")} ${figure(whole[0])}`,
    waiting && drive.isOffline && t("drive.waits"),
    texts.some(unreadable) && t("drive.not_a_total"),
  ];
  return h(
    "li",
    { key: entrant, "data-entrant": entrant },
    h("p", null, named(name), h("small", null, notes.filter(Boolean).join(" · "))),
    drive.now.conditions.prizes_by_card && cardChoice(drive, row),
    fields,
  );
}

/** @param {KeyboardEvent & { target: HTMLInputElement }} event */
function nextOnEnter({ key, target }) {
  if (key !== "Enter") return;
  const fields = [...(target.closest("ul")?.querySelectorAll("input") ?? [])];
  const next = fields[fields.indexOf(target) + 1];
  if (next) next.focus();
  else target.blur();
}

/** @param {Drive} drive @param {Wire.Standing} row */
function cardChoice(drive, { id: entrant, name, way }) {
  const options = /** @type {const} */ (["up", "down"]).map((each) =>
    h("option", { value: each }, t(`drive.card.${each}`)),
  );
  const onchange = (/** @type {any} */ event) =>
    drive.give({ type: "choose_way", entrant, way: event.target.value || null });
  const props = { name: "card", value: way ?? "", "aria-label": `${name}: ${t("drive.card")}` };
  return h("select", { ...props, onchange }, h("option", { value: "" }, t("drive.card")), options);
}
