// My cards: one fan where there is room, and on a phone two rows.
import { h } from "../../lib/dom.js";
import { prefs } from "../../lib/prefs.js";
import { t } from "../../lib/words.js";
import { rowsOf } from "../../model/cards.js";
import { cardName, face, suitOf } from "../../parts/cards/face.js";
import { playsAtOneTap } from "./take-back.js";

/** Below this width, eight cards in a row are too narrow for a finger. */
const EIGHT_FIT_PX = 356;

let byFinger = false;
let lastClicked = "";

/** @param {Presenter} presenter @param {Wire.Deal} deal @param {string} shape */
export function hand(presenter, deal, shape) {
  const { sitting, playing } = presenter;
  const held = deal.hand ?? [];
  const gone = deal.played.filter(({ seat }) => seat === sitting.seat).map(({ card }) => card);
  const longest = shape !== "phone" ? 13 : innerWidth < EIGHT_FIT_PX || prefs.large ? 7 : 8;
  // Laid out from all thirteen, so that no card changes its row or its neighbours' order.
  const dealt = rowsOf([...held, ...gone], deal.trump, longest, prefs);
  const isHeld = (/** @type {string} */ card) => held.includes(card);
  const rows = dealt.map((row) => row.filter(isHeld));
  // When the card that has the focus is played, its neighbour inherits it.
  const order = dealt.flat();
  const from = order.indexOf(document.activeElement?.getAttribute("data-card") ?? "");
  const heir = from < 0 ? null : (order.slice(from).find(isHeld) ?? order.filter(isHeld).pop());
  const cards = rows.flatMap((cards, row) =>
    cards.map((card, n) =>
      cardButton(presenter, deal, card, {
        "data-focus": card === heir,
        vars: { row, at: n - (cards.length - 1) / 2 },
      }),
    ),
  );
  const props = {
    role: "group",
    tabindex: -1,
    "data-hand": true,
    "data-focus": !heir,
    "data-choosing": playing.legal.length > 0,
    "aria-label": t("hand"),
    vars: { rows: rows.length, gaps: Math.max(2, ...rows.map((row) => row.length)) - 1 },
  };
  return h("div.hand", props, cards);
}

/** @param {Presenter} presenter @param {Wire.Deal} deal @param {string} card @param {Record<string, unknown>} where */
function cardButton(presenter, deal, card, where) {
  const { playing, sitting } = presenter;
  const trump = suitOf(card) === deal.trump;
  const hinted = playing.hinted === card;
  const label = [cardName(card), trump && t("card.trump"), hinted && t("card.hinted")];
  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    byFinger = event.pointerType !== "mouse";
    if (!playing.legal.includes(card)) return;
    presenter.later?.startDrag(event, () => playing.choose(card, false));
  }
  /** @param {MouseEvent} event */
  function onclick({ detail: clicks }) {
    const raiseFirst = clicks > 0 && byFinger && !playsAtOneTap(sitting);
    // The second half of a double click may land on a card that has slid under the pointer.
    const stray = clicks > 1 && card !== lastClicked && !raiseFirst;
    lastClicked = card;
    if (!stray) playing.choose(card, raiseFirst);
  }
  const props = {
    ...where,
    key: card,
    type: "button",
    "data-card": card,
    "data-trump": trump,
    "data-hinted": hinted,
    "data-raised": playing.raised === card,
    "data-sent": playing.sent === card,
    "aria-disabled": playing.legal.includes(card) ? null : "true",
    onpointerdown,
    onclick,
  };
  const name = h("span.unseen", null, label.filter(Boolean).join(", "));
  return h("button", props, h("span.card", { translate: "no" }, face(card)), name);
}
