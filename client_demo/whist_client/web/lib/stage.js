// What is on show: one screen, and at most one panel over it. Keeps the focus from being lost.
import { byId, h, patch } from "./dom.js";
import { load } from "./load.js";
import { catchBack, ROOT } from "./navigate.js";
import { showBusy, toast } from "./notices.js";
import { t } from "./words.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 16;
const SIGN_AFTER_MS = 150;
const GIVE_UP_MS = 15_000;

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
/** @type {Scene | undefined} */
let screen;
/** @type {Panel | undefined} */
let panel;
/** The open panels, of which only the last is seen. @type {Array<{ panel: Panel, release(): void }>} */
const stack = [];
/** The last panel that was asked for, while its code is on the way. @type {unknown} */
let awaited;
let due = false;
/** When a panel last opened or closed. */
let changedAt = -Infinity;
let lastTap = { x: 0, y: 0, at: -Infinity, action: "", once: false };

/** The old screen lets go of the socket before the next is made. @param {() => Scene} next */
export function show(next) {
  const first = !screen;
  stopAwaiting();
  closePanel();
  screen?.close?.();
  screen = undefined;
  screen = next();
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
  const close = { "data-action": "close", "aria-label": t("close"), onclick: stepBack };
  const cross = h("svg.icon", { viewBox: "0 0 24 24" }, h("path", { d: "M6 6l12 12M18 6L6 18" }));
  const alert = screen?.alert?.();
  return [
    alert && h("div.panel-alert", null, alert),
    h("header", null, title, h("button.button.round", close, cross)),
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
  if (!next.over) dropPanels(0);
  stack.push({ panel: next, release: catchBack(stepBack) });
  showPanel(next);
}

/** @param {number} kept how many of the lowest stay */
function dropPanels(kept) {
  for (const dropped of stack.splice(kept).reverse()) {
    dropped.release();
    dropped.panel.close?.();
  }
}

/** Closes the panel that is seen, and shows the one that it lay over, if any. */
function stepBack() {
  if (stack.length < 2) return void closePanel();
  dropPanels(stack.length - 1);
  showPanel(stack[stack.length - 1].panel);
}

/** @param {Panel} next */
function showPanel(next) {
  panel = next;
  changedAt = performance.now();
  patch(byId("panel-content"), null);
  draw();
  dialog.classList.toggle("wide", Boolean(next.wide));
  if (!dialog.open) dialog.showModal();
  // All that is outside a modal dialog is hidden from screen readers.
  dialog.append(byId("notices"));
  rescueFocus();
}

/** Closes them all. @returns {boolean} whether one was open */
export function closePanel() {
  if (!panel) return false;
  dropPanels(0);
  panel = undefined;
  changedAt = performance.now();
  document.body.append(byId("notices"));
  dialog.close();
  draw();
  if (!byId("screen").contains(document.activeElement)) rescueFocus();
  return true;
}

export const panelIsOpen = () => Boolean(panel);

/** A screen to wait on, or to try again from. @returns {Scene} */
export function waitingScene(failed = false) {
  const view = () =>
    h(
      "main.waiting-room",
      null,
      h("h1", { tabindex: -1 }, t(failed ? "error.not_loaded" : "link.connecting")),
      failed &&
        h(
          "button.button",
          { "data-action": "retry", onclick: () => location.reload() },
          t("retry"),
        ),
      h("a", { href: ROOT }, t("home")),
    );
  return { title: () => t("title"), view };
}

/**
 * Opens a panel whose code is fetched on first use.
 * @template {unknown[]} Args
 * @param {Promise<{ panel(...args: Args): Panel }>} module
 * @param {Args} args
 */
export async function loadPanel(module, ...args) {
  awaited = module;
  const after = (/** @type {number} */ ms, /** @type {() => void} */ act) =>
    setTimeout(() => awaited === module && act(), ms);
  after(SIGN_AFTER_MS, () => showBusy(t("loading"), "panel"));
  // Later than this, it would open by surprise.
  after(GIVE_UP_MS, () => (stopAwaiting(), toast(t("error.not_loaded"))));
  const loaded = await load(module);
  if (awaited !== module) return;
  stopAwaiting();
  if (loaded) openPanel(loaded.panel(...args));
}

function stopAwaiting() {
  awaited = undefined;
  showBusy("", "panel");
}

/** Keeps the screen lit, where the browser can, until the signal. @param {AbortSignal} signal */
export function stayAwake(signal) {
  let held = false;
  async function request() {
    if (document.hidden || held) return;
    held = true;
    // eslint-disable-next-line compat/compat -- where it is missing, the screen dims as usual
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (!lock) return void (held = false);
    lock.onrelease = () => (held = false);
    if (signal.aborted) void lock.release();
    else signal.addEventListener("abort", () => lock.release());
  }
  // The browser lets go whenever the page is hidden, and Safari grants it only after a tap.
  document.addEventListener("visibilitychange", request, { signal });
  document.addEventListener("click", request, { signal });
  void request();
}

/**
 * The second half of a double tap would land on whatever the first has opened or laid bare, or
 * would do twice what a control marked `data-once` does.
 * @param {MouseEvent} event
 */
function dropSecondTap(event) {
  if (!event.detail) return void (lastTap.at = -Infinity); // from the keyboard
  const first = lastTap;
  const control = /** @type {Element} */ (event.target).closest("[data-action]");
  const action = control?.getAttribute("data-action") ?? "";
  const once = Boolean(control?.hasAttribute("data-once"));
  lastTap = { x: event.clientX, y: event.clientY, at: performance.now(), action, once };
  const near = Math.hypot(lastTap.x - first.x, lastTap.y - first.y) < DOUBLE_TAP_PX;
  const shifted = changedAt >= first.at || (event.detail > 1 && action !== first.action);
  if (!near || !(shifted || first.once) || lastTap.at - first.at > DOUBLE_TAP_MS) return;
  event.preventDefault();
  event.stopPropagation();
}

/** After a turn of the screen, WebKit may keep the old media queries' rules until the next layout. */
function layOutAgain() {
  const { body } = document;
  body.style.paddingTop = "1px";
  void body.offsetHeight;
  body.style.paddingTop = "";
}

let pressedBackdrop = false;
addEventListener("resize", () => requestAnimationFrame(layOutAgain));
addEventListener("click", dropSecondTap, true);
addEventListener("keydown", (event) => (panel ?? screen)?.onkeydown?.(event));
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  stepBack();
});
dialog.addEventListener("close", () => dialog.open || closePanel());
dialog.addEventListener("pointerdown", (event) => (pressedBackdrop = event.target === dialog));
dialog.addEventListener(
  "click",
  ({ target }) => target === dialog && pressedBackdrop && stepBack(),
);
