// The page's addresses and its history. All hang on <base>, so a proxy may serve them under any path.

export const ROOT = document.baseURI;
// The address bar's path will change, and relative links must not move with it.
document.querySelector("base")?.setAttribute("href", ROOT);

/** Cloudflare's tunnels get a new address at each start, which to a browser is a new site. */
export const addressIsPassing = location.hostname.endsWith(".trycloudflare.com");

/** One of the built files, which all lie in one folder. @param {string} name */
export const asset = (name) => new URL(name, import.meta.url).href;

/** @param {string} code */
export const tableAddress = (code) => `${ROOT}t/${encodeURIComponent(code)}`;

/** @param {string} name */
export const query = (name) => new URLSearchParams(location.search).get(name);

/** The code in a link, or after a label such as "Table code:", or the text itself, tidied. @param {string} text */
export function codeIn(text) {
  const inLink = text.match(/.*\/(?:[tcd]|club)\/([^/?#\s]+)/i)?.[1];
  const bare = inLink ?? text.slice(text.lastIndexOf(":") + 1);
  return bare.replace(/%[\da-f]{2}|[^\p{L}\p{N}]/giu, "").toUpperCase();
}

/** A deal's code without the punctuation that a message leaves on a link. @param {string} text */
export const dealCodeIn = (text) => text.replace(/[^a-z\d]/gi, "").toLowerCase();

/** What the address bar names: /t/abcd is the place "t" and the code "ABCD". */
export function addressed() {
  const [place, rest = ""] = location.pathname.slice(new URL(ROOT).pathname.length).split("/");
  return { place: place.toLowerCase(), code: codeIn(rest) };
}

/** @type {(notice: string) => void} */
let route = () => {};
let shownPath = location.pathname;
/** What lies over the screen, lowest first: how to close each. @type {Array<() => void>} */
const covers = [];
/** Each cover adds an entry to the history, so that Back closes it. This is the one we stand on. */
const depth = () => Number(history.state?.cover ?? 0);
let lastDepth = depth();

/** @param {typeof route} router */
export function startRouting(router) {
  route = router;
  addEventListener("popstate", () => {
    const uncovered = depth() < lastDepth;
    lastDepth = depth();
    if (location.pathname !== shownPath) return arrive("");
    if (!uncovered) return;
    // A cover that was closed by its button has left its entry behind: step over it.
    if (covers.length <= lastDepth) history.back();
    for (const close of covers.splice(lastDepth).reverse()) close();
  });
  arrive("");
}

/** @param {string} notice */
function arrive(notice) {
  shownPath = location.pathname;
  for (const close of covers.splice(0).reverse()) close();
  route(notice);
  dispatchEvent(new Event("arrived"));
}

/**
 * Changes the address and shows what is there.
 * @param {string} address
 * @param {{ replace?: boolean, notice?: string }} [how] the notice is for the next screen to show
 */
export function go(address, { replace = false, notice = "" } = {}) {
  if (address !== location.href) {
    history[replace || lastDepth ? "replaceState" : "pushState"](null, "", address);
    lastDepth = 0;
  }
  arrive(notice);
}

/**
 * Makes Back call `close`, once all that was opened later is closed.
 * @param {() => void} close
 * @returns {() => void} to call when it is closed in another way
 */
export function catchBack(close) {
  const cover = () => close();
  covers.push(cover);
  if (lastDepth < covers.length) history.pushState({ cover: (lastDepth = covers.length) }, "");
  return () => void (covers.includes(cover) && covers.splice(covers.indexOf(cover), 1));
}

/** @param {string} name */
export function dropQuery(name) {
  const address = new URL(location.href);
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}
