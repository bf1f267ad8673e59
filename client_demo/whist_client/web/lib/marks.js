// A phrase marks its own terms, as in "a [trick]" or "two [tricks|trick]". On the way to the screen
// a mark is made of Unicode's tag characters, which nothing shows or speaks, so that a marked
// sentence can be joined and passed about like any other.

const EDGE = "\u{E0001}";
const TAGS = 0xe0000;
const MARKED = /\u{E0001}([\u{E0020}-\u{E007E}]+)([^\u{E0001}]*)\u{E0001}/gu;

/** @param {string} text @param {number} by */
const shifted = (text, by) =>
  String.fromCodePoint(...[...text].map((letter) => (letter.codePointAt(0) ?? 0) + by));

/** @param {string} phrase as it is written in lang/ */
export const withMarks = (phrase) =>
  phrase.replace(
    /\[([^\]|]+)(?:\|(\w+))?]/g,
    (_, words, term = words) => EDGE + shifted(term, TAGS) + words + EDGE,
  );

/** @param {string} text */
export const unmarked = (text) => (text.includes(EDGE) ? text.replace(MARKED, "$2") : text);

/** The text in order, with the name of the term beside each piece that is one. @param {string} text @returns {Array<[string, string?]>} */
export function pieces(text) {
  const parts = text.split(MARKED);
  return parts.flatMap((part, n) => {
    if (n % 3 === 1) return [];
    return [n % 3 ? [part, shifted(parts[n - 1], -TAGS)] : [part]];
  });
}
