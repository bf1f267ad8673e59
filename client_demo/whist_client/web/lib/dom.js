// Views are plain descriptions of elements. `patch` changes only what differs, so that focus,
// half-typed text and running animations survive a redraw. A string only ever becomes text.
import { unmarked } from "./marks.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Map<string, { node: any, view: VNode | string }>} Children by identity */

/** @type {WeakMap<Element, Children>} */
const drawn = new WeakMap();

/**
 * Describes an element. Props are attributes, except for `on…` handlers, `checked` and `value`,
 * `vars` (CSS variables), `key` (which of its like siblings it is) and `mounted` (a callback).
 * @param {string} selector a tag and its classes, as in "p.note"
 * @param {Record<string, any> | null} [props]
 * @param {Content[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {Content} content @returns {Array<VNode | string>} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [String(content)];
  return content ? [content] : [];
}

/** @param {Element} parent @param {Content} content */
export function patch(parent, content) {
  const before = drawn.get(parent) ?? new Map();
  const order = before.keys();
  /** @type {Children} */
  const children = new Map();
  let changed = false;
  for (const [identity, view] of identify(flatten(content))) {
    const old = before.get(identity);
    const reworded = typeof view === "string" && view !== old?.view;
    if (reworded || identity !== order.next().value) changed = true;
    children.set(identity, { view, node: old && !reworded ? old.node : create(parent, view) });
  }
  drawn.set(parent, children);
  // Otherwise the nodes are left alone: a browser that translates the page has put its own there.
  if (changed || children.size !== before.size) arrange(parent, children);
  for (const [identity, { node, view }] of children) {
    const old = before.get(identity)?.view;
    if (typeof view !== "string" && view !== old) update(node, view, old);
  }
}

/** @param {Element} parent @param {Children} children */
function arrange(parent, children) {
  const nodes = new Set([...children.values()].map(({ node }) => node));
  for (const node of [...parent.childNodes]) if (!nodes.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Array<VNode | string>} views */
function identify(views) {
  /** @type {Map<string, VNode | string>} */
  const named = new Map();
  for (const view of views) {
    let identity = typeof view === "string" ? "text" : `${view.selector}#${view.props.key ?? ""}`;
    while (named.has(identity)) identity += "+";
    named.set(identity, view);
  }
  return named;
}

/** @param {Element} parent @param {VNode | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(unmarked(view));
  const [tag, ...classes] = view.selector.split(".");
  const drawing = tag === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.classList.add(...classes);
  return element;
}

/** @param {HTMLElement} element @param {VNode} view @param {VNode} [before] */
function update(element, { props, children }, before) {
  patch(element, children);
  for (const name of Object.keys({ ...before?.props, ...props })) {
    const value = props[name];
    if (name === "key" || name === "mounted") continue;
    if (name === "vars") {
      for (const variable in value) element.style.setProperty(`--${variable}`, value[variable]);
    } else if (name.startsWith("on") || name === "checked" || name === "value") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (value !== before?.props[name]) {
      if (value === false || value === null || value === undefined) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : unmarked(String(value)));
    }
  }
  // Later, so that the rest of the view is in place to be measured.
  if (!before && props.mounted) queueMicrotask(() => props.mounted(element));
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
