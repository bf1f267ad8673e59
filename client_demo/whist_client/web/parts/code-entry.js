// The field for a code or a link, as people really type and paste them.
import { h } from "../lib/dom.js";
import { codeIn, dealCodeIn, go, ROOT, tableAddress } from "../lib/navigate.js";
import { t } from "../lib/words.js";
import { entryLine } from "./controls.js";
import { inFours } from "./lounge.js";

const DEAL_CODE = /^[a-z2-7]{32}$/i;
/** Three or four groups of the server's letters, standing apart from the words around them. */
const AMONG_WORDS = /\b(?:[34679ac-fhjkmnp-rtw-y]{4}[\s-]?){3,4}\b/i;

/** Where a code or a pasted message leads on this server, if anywhere. @param {string} text */
function addressIn(text) {
  const code = codeIn(text);
  const deal = text.match(/[?&]deal=([^&#\s]*)/i)?.[1] ?? (DEAL_CODE.test(code) ? code : null);
  if (deal !== null) return `${ROOT}?deal=${dealCodeIn(deal)}`;
  const place = text.match(/.*\/([tcd]|club)\/[^/?#\s]/i)?.[1].toLowerCase();
  if (place) return `${ROOT}${place}/${encodeURIComponent(code)}`;
  return code && tableAddress(codeIn(text.match(AMONG_WORDS)?.[0] ?? text));
}

/** @param {string} [wrong] a code that led nowhere, left to be corrected */
export function codeEntry(wrong = "") {
  /** @param {string} text */
  function follow(text) {
    // Back should not lead through every wrong try.
    go(addressIn(text) || tableAddress("0"), { replace: Boolean(wrong) });
    return false;
  }
  const props = {
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    translate: "no",
    "data-focus": !wrong,
    // Not `value`, which a redraw would put back over the correction.
    mounted: (/** @type {HTMLInputElement} */ field) => (field.value = inFours(wrong)),
  };
  const line = entryLine("code", t("home.code"), t("home.join"), follow, props);
  return h("div.code-entry", { key: wrong }, line);
}
