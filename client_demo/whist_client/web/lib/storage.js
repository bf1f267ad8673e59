// What this browser remembers. Where storage is forbidden, it lasts until the page is closed.

/** @typedef {"localStorage" | "sessionStorage"} Shelf for good, or for this tab */

/** @type {Map<string, unknown>} */
const unsaved = new Map();
let keyOf = (/** @type {string} */ name) => `whist.${name}`;

/** From now on each name stands for something else, but for a few. @param {string} prefix @param {string[]} shared */
export function keepApart(prefix, shared) {
  keyOf = (name) => `whist.${shared.includes(name) ? "" : prefix}${name}`;
}

/** @template T @param {string} name @param {T} blank @param {Shelf} [shelf] @returns {T} */
export function recall(name, blank, shelf = "localStorage") {
  try {
    const value = unsaved.get(name) ?? JSON.parse(window[shelf].getItem(keyOf(name)) ?? "null");
    return value?.constructor === Object(blank).constructor ? value : blank;
  } catch {
    return blank;
  }
}

/** @param {string} name @param {unknown} value @param {Shelf} [shelf] */
export function store(name, value, shelf = "localStorage") {
  try {
    window[shelf].setItem(keyOf(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {string[]} kept the names that stay */
export function forgetAllBut(kept) {
  for (const name of unsaved.keys()) if (!kept.includes(name)) unsaved.delete(name);
  const goes = (/** @type {string} */ key) => /^whist\./.test(key) && !kept.includes(key.slice(6));
  try {
    for (const shelf of [localStorage, sessionStorage]) {
      for (const key of Object.keys(shelf).filter(goes)) shelf.removeItem(key);
    }
  } catch {
    // Where storage is forbidden, nothing was saved.
  }
}
