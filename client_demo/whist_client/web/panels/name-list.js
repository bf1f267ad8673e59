// Putting names on a list, a drive's or a club's: one at a time, or many, pasted and then ticked.
import { h } from "../lib/dom.js";
import { closePanel, openPanel, redraw } from "../lib/stage.js";
import { known, refusal, t } from "../lib/words.js";
import { splitInTwo } from "../model/drive-names.js";
import { LONGEST_NAME } from "../model/seats.js";
import { confirmFirst } from "../parts/confirm.js";
import { button, entryLine, noticeLine } from "../parts/controls.js";
import { named } from "../parts/papers.js";

/** The server hangs up on a frame of 64 KiB. */
const MOST_BYTES = 60_000;
const MORE_THAN_A_NAME = /[,;:@&/]|\s(and|i|oraz)\s|\d[.)]|\d{3}/;

/** @param {string} fieldName @param {NameList} list @param {(name: string) => void} [added] */
export function nameEntry(fieldName, list, added) {
  /** @param {string} typed */
  async function add(typed) {
    const name = typed.trim().replace(/\s+/g, " ");
    if (MORE_THAN_A_NAME.test(name) || name.length > LONGEST_NAME)
      return openPanel(listPanel(list, name));
    const ask = () =>
      confirmFirst(t("drive.doubled.question", { name }), t("drive.doubled.help"), t("drive.add"));
    if (list.has(name) && !(await ask())) return;
    if (await list.add([name])) return added?.(name);
    const field = document.querySelector(`input[name=${fieldName}]`);
    if (field instanceof HTMLInputElement) field.value ||= typed;
  }
  /** A field of one line would run a pasted list together. @param {ClipboardEvent} event */
  function onpaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\n\r\t]/.test(text.trim())) return;
    event.preventDefault();
    openPanel(listPanel(list, text));
  }
  const props = { autocapitalize: "words", onpaste };
  const send = (/** @type {string} */ name) => (void add(name), true);
  return entryLine(fieldName, t("drive.name"), t("drive.add"), send, props);
}

/** @param {NameList} list @param {string} text what is pasted already @returns {Panel} */
export function listPanel(list, text) {
  let [fault, open] = ["", true];
  async function read() {
    const fits = new Blob([JSON.stringify(text)]).size < MOST_BYTES;
    const answer = fits ? await list.ask({ type: "read_names", text }) : null;
    if (answer?.type === "names") return open && openPanel(tickingPanel(list, answer));
    fault = answer?.type === "error" ? refusal(answer) : t("drive.list.too_long");
    redraw();
  }
  if (text) void read();
  const field = () =>
    h("textarea", {
      name: "list",
      rows: 8,
      value: text,
      "data-focus": true,
      oninput: (/** @type {any} */ event) => (text = event.target.value),
    });
  const view = () => [
    h("label.field", null, h("span", null, t("drive.paste.help")), field()),
    noticeLine(fault),
    button("read-list.primary", t("drive.read_list"), read),
  ];
  return { title: () => t("drive.paste"), view, close: () => (open = false) };
}

/** @typedef {{ key: number, name: string, doubt?: string, ticked: boolean, editing?: boolean }} Row */

/** @param {NameList} list @param {Partial<Wire.Names> & { names: string[] }} found @returns {Panel} */
export function tickingPanel(
  list,
  { names, doubled = [], doubtful = [], doubts = [], left_out = [] },
) {
  /** @type {Row[]} */
  const rows = names.map((name, key) => {
    const doubt =
      doubts[doubtful.indexOf(key)] ??
      (doubled.includes(key) || list.has(name) ? "doubled" : undefined);
    return { key, name, doubt, ticked: !doubt };
  });
  const chosen = () => rows.filter(({ ticked, name }) => ticked && name.trim());
  async function add() {
    const tooLong = chosen().find(({ name }) => [...name.trim()].length > LONGEST_NAME);
    if (tooLong) return edit(Object.assign(tooLong, { doubt: "too_long" }));
    const names = chosen().map(({ name }) => name.trim());
    if (await list.add(names)) closePanel();
  }
  /** @param {Row} row */
  function edit(row) {
    row.editing = true;
    redraw();
    setTimeout(() =>
      /** @type {any} */ (document.querySelector(`[data-row="${row.key}"] [name=row]`))?.focus(),
    );
  }
  /** @param {string} name @param {number} index */
  const insert = (name, index) =>
    rows.splice(index, 0, { key: rows.length, name, ticked: true, editing: true });
  /** @param {Row} row */
  function split(row) {
    const [name, second] = splitInTwo(row.name);
    Object.assign(row, { name, doubt: undefined, ticked: true });
    insert(second, rows.indexOf(row) + 1);
    edit(row);
  }
  /** @param {Row} row */
  function line(row) {
    const { key, name, doubt, ticked, editing } = row;
    const onchange = () => ((row.ticked = !row.ticked), redraw());
    const why =
      doubt && h("small", null, known(`drive.doubt.${doubt}`) ?? t("drive.doubt.not_a_name"));
    const box = h("input", {
      type: "checkbox",
      checked: ticked,
      onchange,
      "aria-label": editing && name,
    });
    const oninput = (/** @type {any} */ event) => {
      Object.assign(row, { name: event.target.value, ticked: true });
      redraw();
    };
    const field = h("input", { name: "row", value: name, "aria-label": t("drive.name"), oninput });
    const text = editing ? [field, why] : [named(name), " ", why];
    const [action, verb, act] = editing
      ? ["split", t("drive.split"), split]
      : ["edit", t("drive.edit"), edit];
    return h(
      "li",
      { key, "data-row": key, "data-doubt": doubt },
      h(editing ? "div" : "label", null, box, h("span", null, text)),
      button(`${action}.small`, verb, () => act(row), { "aria-label": `${verb}: ${name}` }),
    );
  }
  const another = () => (insert("", rows.length), edit(rows[rows.length - 1]));
  const view = () => [
    h("p", null, t(doubtful.length ? "drive.tick.doubts" : "drive.tick")),
    h("ul.ticking", null, rows.map(line)),
    left_out.length > 0 && [
      h(
        "p.quiet",
        { "data-show": "left-out" },
        t("drive.left_out"),
        " ",
        named(left_out.join(" | ")),
      ),
      button("another.small", t("drive.another_name"), another),
    ],
    button("add-list.primary.big", t("drive.add_n", { n: chosen().length }), add, {
      disabled: !chosen().length,
    }),
  ];
  return { title: () => t("drive.tick.title"), view };
}
