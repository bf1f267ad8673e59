// Telling whether two typed names may be one person's, and reading a typed total.

/** @param {string} name */
export const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** "Olive" may be "Olive Grant", and "Lucja" may be "Łucja". @param {string} one @param {string} other */
export function mayBeSame(one, other) {
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  const [shorter, longer] = [one, other]
    .map((name) =>
      plain(name)
        .split(/[ ,.]+/)
        .filter(Boolean),
    )
    .sort((a, b) => a.length - b.length);
  return shorter.length > 0 && shorter.every((word) => longer.some((it) => !compare(word, it)));
}

/** Where a row most likely holds two people: at a comma or "and", or else in the middle. @param {string} text */
export function splitInTwo(text) {
  const parted = text.match(/^(.+?)\s*(?:[,;/&+]|\s(?:and|i|oraz)\s)\s*(.+)$/);
  if (parted) return [parted[1], parted[2]];
  const words = text.trim().split(/\s+/);
  const half = Math.ceil(words.length / 2);
  return [words.slice(0, half).join(" "), words.slice(half).join(" ")];
}

/** As 78, 78½, 78.5 or 78,5; NaN for anything else. @param {string} text */
export function readTotal(text) {
  const found = text.trim().match(/^(\d{1,4})\s*(?:(½|[.,]50?|\s1\/2)|[.,]0*)?$/);
  return found ? Number(found[1]) + (found[2] ? 0.5 : 0) : NaN;
}
