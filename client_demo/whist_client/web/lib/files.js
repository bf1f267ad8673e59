// Handing the player a file to keep.

/** @param {string} name @param {string} text @param {string} type */
export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the file only after the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A title without what a file's name can't hold. @param {string} title @param {string} otherwise */
export const fileName = (title, otherwise) =>
  title.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || otherwise;
