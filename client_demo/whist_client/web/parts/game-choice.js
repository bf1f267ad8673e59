// Choosing my game: three by name, with lengths, trumps and honours behind "More".
import { h } from "../lib/dom.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { redraw } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { GAMES, myGame, myVariant, setVariant, trumpsLine } from "../model/games.js";
import { levelOptions } from "../model/seats.js";
import { choice, dropDown, numbers, toggle } from "./controls.js";

/** @typedef {import("../model/games.js").Game} Game */
/** @typedef {import("../model/games.js").Variant} Variant */

/** @type {Record<string, [number, number]>} */
const LENGTHS = { classic: [3, 21], tricks: [1, 32] };
const ROTATIONS = ["H D S C", "H D S C NT", "H C D S", "S H D C", "S H D C NT", "NT"];
/** The selector after each keeps a phone from drawing it as an emoji. @type {Record<string, string>} */
const SYMBOLS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/** @param {Partial<typeof prefs>} changes */
function prefer(changes) {
  setPrefs(changes);
  redraw();
}

export function partnerChoice() {
  const change = (/** @type {Level} */ partner) => prefer({ partner });
  return choice("partner", t("partner_level"), levelOptions(), prefs.partner, change);
}

export function gameChoice() {
  return h(
    "div.game-choice",
    null,
    h("fieldset", null, h("legend", null, t("choose.game")), GAMES.map(named)),
    h("details", null, h("summary", { "data-action": "more" }, t("choose.more")), more(myGame())),
  );
}

/** @param {Game} game */
function named(game) {
  const { length = 0, trumps, honours } = myVariant(game);
  const plain = game === "short" && !honours;
  const line = t(plain ? "game.short.line.plain" : `game.${game}.line`, { n: length });
  const state = { checked: game === myGame(), onchange: () => prefer({ game }) };
  return h(
    "label",
    { key: game },
    h("input", { type: "radio", name: "game", "data-value": game, ...state }),
    h("b", null, t(`game.${game}`)),
    h("small", null, line, trumps && ` ${trumpsLine({ trumps })}`),
  );
}

/** @param {Game} game */
function more(game) {
  const { length, trumps, honours } = myVariant(game);
  /** @param {Partial<Variant>} changes */
  function vary(changes) {
    setVariant(game, changes);
    redraw();
  }
  const rotate = (/** @type {string} */ order) =>
    vary({ trumps: order ? /** @type {Variant["trumps"]} */ (order.split(" ")) : null });
  return [
    game !== "short" &&
      dropDown("length", t(`choose.length.${game}`), numbers(...LENGTHS[game]), length, (chosen) =>
        vary({ length: Number(chosen) }),
      ),
    dropDown("trumps", t("choose.trumps"), rotations(), trumps?.join(" ") ?? "", rotate),
    game !== "tricks" &&
      toggle("honours", t("count_honours"), honours, (on) => vary({ honours: on })),
  ];
}

function rotations() {
  const options = ROTATIONS.map((order) => {
    const trumps = order.split(" ").map((trump) => SYMBOLS[trump] ?? t("choose.nt"));
    return [
      order,
      order === "NT" ? t("choose.never") : t("choose.in_turn", { trumps: trumps.join(" ") }),
    ];
  });
  return [["", t("choose.turn_up")], ...options];
}
