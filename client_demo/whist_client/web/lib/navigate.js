// The page's addresses and its history. All hang on <base>, so a proxy may serve them under any path.

export const ROOT = document.baseURI;
// The address bar's path will change, and relative links must not move with it.
document.querySelector("base")?.setAttribute("href", ROOT);

/** One of the built files, which all lie in one folder. @param {string} name */
export const asset = (name) => new URL(name, import.meta.url).href;

/** @param {string} code */
export const tableAddress = (code) => `${ROOT}t/${encodeURIComponent(code)}`;

/** @param {string} name */
export const query = (name) => new URLSearchParams(location.search).get(name);

/** The code in a link, or after a label such as "Table code:", or the text itself, tidied. @param {string} text */
export function codeIn(text) {
  const inLink = text.match(/.*\/[tcd]\/([^/?#\s]+)/i)?.[1];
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
/** Whether we stand on the extra entry that a panel adds, so that Back closes it. */
let covered = Boolean(history.state?.cover);
/** @type {() => boolean} */
let closeCover = () => false;

/** @param {typeof route} router */
export function startRouting(router) {
  route = router;
  addEventListener("popstate", () => {
    const uncovered = covered && !history.state?.cover;
    covered = Boolean(history.state?.cover);
    if (location.pathname !== shownPath) return arrive("");
    // A panel that was closed by its button has left its entry behind: step over it.
    if (uncovered && !closeCover()) history.back();
  });
  arrive("");
}

/** @param {string} notice */
function arrive(notice) {
  shownPath = location.pathname;
  route(notice);
}

/**
 * Changes the address and shows what is there.
 * @param {string} address
 * @param {{ replace?: boolean, notice?: string }} [how] the notice is for the next screen to show
 */
export function go(address, { replace = false, notice = "" } = {}) {
  if (address !== location.href) {
    history[replace || covered ? "replaceState" : "pushState"](null, "", address);
    covered = false;
  }
  arrive(notice);
}

/** Makes the next Back call `close`, which says whether anything was open. @param {() => boolean} close */
export function catchBack(close) {
  closeCover = close;
  if (!covered) history.pushState({ cover: true }, "");
  covered = true;
}

/** @param {string} name */
export function dropQuery(name) {
  const address = new URL(location.href);
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}
