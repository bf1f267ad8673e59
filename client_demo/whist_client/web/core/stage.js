// What is on show: one screen, and at most one panel over it. Keeps the focus from being lost.
import { iconButton } from "./controls.js";
import { byId, h, patch } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./words.js";

/** @typedef {{ title(): string, view(): Content, close?(): void }} Scene */
/** @typedef {Scene & { wide?: boolean, onkeydown?(event: KeyboardEvent): void }} Panel */

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
/** @type {Scene | undefined} */
let screen;
/** @type {Panel | undefined} */
let panel;
let due = false;

/** @param {Scene} next */
export function show(next) {
  const first = !screen;
  closePanel();
  screen?.close?.();
  screen = next;
  patch(byId("screen"), null);
  draw();
  scrollTo(0, 0);
  if (!first) rescueFocus();
}

/** Draws again, once, after the code that is running now. */
export function redraw() {
  if (!due) queueMicrotask(draw);
  due = true;
}

function draw() {
  due = false;
  if (!screen) return;
  const focused = document.activeElement;
  document.title = screen.title();
  patch(byId("screen"), screen.view());
  patch(byId("panel-content"), panel && frame(panel));
  if (focused === document.activeElement) return;
  if (focused?.isConnected && focused instanceof HTMLElement) focused.focus();
  else rescueFocus();
}

/** @param {Panel} shown */
function frame(shown) {
  const title = h("h2", { id: "panel-title", tabindex: -1 }, shown.title());
  return [
    h("header", null, title, iconButton("close", t("close"), closePanel)),
    h("div.panel-body", { tabindex: 0, role: "group", "aria-label": shown.title() }, shown.view()),
  ];
}

/** A view marks with `data-focus` where the focus goes when its element is gone. */
function rescueFocus() {
  const scope = panel ? dialog : byId("screen");
  const target = scope.querySelector("[data-focus]") ?? scope.querySelector("h1, h2");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {Panel} next */
export function openPanel(next) {
  panel?.close?.();
  panel = next;
  patch(byId("panel-content"), null);
  draw();
  dialog.classList.toggle("wide", Boolean(next.wide));
  if (!dialog.open) dialog.showModal();
  // All that is outside a modal dialog is hidden from screen readers.
  dialog.append(byId("notices"));
  rescueFocus();
}

export function closePanel() {
  if (!panel) return;
  panel.close?.();
  panel = undefined;
  document.body.append(byId("notices"));
  dialog.close();
  draw();
  if (!byId("screen").contains(document.activeElement)) rescueFocus();
}

/**
 * Opens a panel whose code is fetched on first use.
 * @template {unknown[]} Args
 * @param {Promise<{ panel(...args: Args): Panel }>} module
 * @param {Args} args
 */
export function loadPanel(module, ...args) {
  const asker = screen;
  module.then(
    (loaded) => asker === screen && openPanel(loaded.panel(...args)),
    () => toast(t("error.not_loaded")),
  );
}

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closePanel();
});
dialog.addEventListener("close", () => dialog.open || closePanel());
dialog.addEventListener("mousedown", (event) => {
  if (event.target !== dialog) return;
  event.preventDefault(); // or the press on the backdrop would take the focus that is given back
  closePanel();
});
dialog.addEventListener("keydown", (event) => panel?.onkeydown?.(event));
