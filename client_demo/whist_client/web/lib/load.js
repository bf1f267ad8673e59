// Fetches what the first card does not need: a module, and with it the later styles and words.
import { asset, ROOT } from "./navigate.js";
import { toast } from "./notices.js";
import { loadLaterWords, t } from "./words.js";

const ANSWER_MS = 5000;
const SETTLING_MS = 20_000;

/** @type {Promise<unknown> | undefined} */
let styles;

function loadLaterStyles() {
  return (styles ??= new Promise((resolve, reject) => {
    const link = document.createElement("link");
    link.onload = resolve;
    link.onerror = (error) => (link.remove(), (styles = undefined), reject(error));
    document.head.append(Object.assign(link, { rel: "stylesheet", href: asset("later.css") }));
  }));
}

/** The module, once it can be shown. @template Module @param {Promise<Module>} importing */
export async function whole(importing) {
  const [module] = await Promise.all([importing, loadLaterStyles(), loadLaterWords()]);
  return module;
}

/** Fetches ahead of need, so that it opens without a network. @param {Array<Promise<object>>} importing */
export function loadAhead(...importing) {
  return Promise.allSettled(importing.map(whole));
}

/**
 * The module, ready to use; or null, once the player has been told.
 * @template {object} Module
 * @param {Promise<Module>} importing
 */
export async function load(importing) {
  try {
    return await whole(importing);
  } catch {
    await recover();
    return null;
  }
}

/**
 * An upgraded server no longer has this page's files, and a browser never asks twice for a module
 * that failed. A reload mends both, unless the server is away or this is the reload.
 */
async function recover() {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const answer = await fetch(ROOT, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const justReloaded = visit?.type === "reload" && performance.now() < SETTLING_MS;
  if (answer?.ok && !justReloaded) location.reload();
  else toast(t("error.not_loaded"));
}
