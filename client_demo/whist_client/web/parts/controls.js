// Buttons, switches and fields, so that they look and speak alike everywhere.
import { h } from "../lib/dom.js";

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  invite: "M13 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M3 20c0-7 13-7 13 0M19 7v6M16 10h6",
  people:
    "M13 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M3 20c0-7 13-7 13 0M16 5c4 1 4 5 0 6M18 15q3 1 3 5",
  sheet: "M5 3h14v18H5zM5 8h14M12 8v13",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  again: "M19 12a7 7 0 1 1-3-5.7M16 2l1 5-5 1",
  undo: "M8 5L3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  trick: "M10 4h10v14H10zM10 7L3 9l4 13 8-3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  why: "M8 9a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1",
  rules: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  record: "M7 4h10v5a5 5 0 0 1-10 0zM12 14v6M8 20h8M7 6H3q0 5 4 5M17 6h4q0 5-4 5",
  calendar: "M4 6h16v15H4zM4 10h16M8 3v5M16 3v5M9 15l2 2 4-4",
  swords: "M4 4l14 14M20 4L6 18M14 19l5-5M10 19l-5-5M17 17l3.5 3.5M7 17l-3.5 3.5",
  home: "M3 12l9-8 9 8M6 10v10h12V10",
  leave: "M12 4H5v16h7M10 12h11M17 8l4 4-4 4",
  tea: "M4 10h13v4a6.5 6 0 0 1-13 0zM17 11h1.5a2.5 2.5 0 0 1 0 5H16.5M3 20h15M8 7q-1-2 0-4M13 7q-1-2 0-4",
  club: "M12 3a4 4 0 0 1 3 6.6 4 4 0 1 1-2 6.2q0 3 2 5.2H9q2-2.2 2-5.2a4 4 0 1 1-2-6.2A4 4 0 0 1 12 3z",
  globe: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  screen: "M3 5h18v12H3zM8 21h8M12 17v4",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  farBack: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  farForward: "M12 5l7 7-7 7M5 5l7 7-7 7",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: ICONS[name] }),
  );
}

/**
 * @param {string} action its `data-action`, with any classes: "start.primary"
 * @param {Content} label
 * @param {() => unknown} act
 * @param {Record<string, unknown>} [props]
 */
export function button(action, label, act, props) {
  const [name, ...classes] = action.split(".");
  const own = { type: "button", key: name, "data-action": name, onclick: () => void act() };
  return h(["button.button", ...classes].join("."), { ...own, ...props }, label);
}

/** The props of a button whose deed a double tap must not repeat. */
export const ONCE = { "data-once": true };

/** @param {Icon} name @param {string} label @param {() => unknown} act */
export function iconButton(name, label, act) {
  return button(`${name}.round`, icon(name), act, { "aria-label": label, title: label });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} checked
 * @param {((on: boolean) => void) | null} change null where it can only be read
 * @param {string} [help]
 */
export function toggle(name, label, checked, change, help) {
  return h(
    "label.toggle",
    { key: name },
    h("span", null, label, help && h("small", null, help)),
    h("input", {
      type: "checkbox",
      role: "switch",
      name,
      checked,
      disabled: !change,
      onchange: (/** @type {any} */ event) => change?.(event.target.checked),
    }),
  );
}

/**
 * One of a few, side by side.
 * @template {string} Value
 * @param {string} name
 * @param {string} legend
 * @param {Array<[Value, string]>} options values and their labels
 * @param {string} chosen
 * @param {((value: Value) => void) | null} change null where it can only be read
 */
export function choice(name, legend, options, chosen, change) {
  const radios = options.map(([value, label]) => {
    const state = { checked: value === chosen, disabled: !change, onchange: () => change?.(value) };
    const radio = h("input", { type: "radio", name, "data-value": value, ...state });
    return h("label", { key: value }, radio, h("span", null, label));
  });
  // Not a fieldset, whose height WebKit gets wrong in a flex column.
  const group = { key: name, role: "radiogroup", "aria-label": legend };
  return h("div.choice", group, h("p", { "aria-hidden": "true" }, legend), h("div", null, radios));
}

/**
 * One of many, from a list.
 * @param {string} name
 * @param {string} label
 * @param {string[][]} options values and their labels
 * @param {unknown} chosen
 * @param {(value: string) => void} change
 */
export function dropDown(name, label, options, chosen, change) {
  const onchange = (/** @type {any} */ event) => change(event.target.value);
  const rows = options.map(([key, text]) => h("option", { key, value: key }, text));
  const select = h("select", { name, value: String(chosen), onchange }, rows);
  return h("label.field", { key: name }, h("span", null, label), select);
}

/** A drop-down's options. @param {number} least @param {number} most */
export const numbers = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, n) => [`${least + n}`, `${least + n}`]);

/**
 * A line of text and the button that sends it.
 * @param {string} name
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => boolean} send true if the field may be emptied
 * @param {Record<string, unknown>} [props] the field's
 */
export function entryLine(name, label, verb, send, props) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    const text = String(new FormData(event.target).get(name));
    if (text.trim() && send(text)) event.target.reset();
  }
  return h(
    "form.entry",
    { onsubmit },
    h("input", { name, "aria-label": label, placeholder: label, autocomplete: "off", ...props }),
    h("button.button", null, verb),
  );
}

/** @param {string} text */
export const noticeLine = (text) => text && h("p.notice", { key: text, role: "alert" }, text);
