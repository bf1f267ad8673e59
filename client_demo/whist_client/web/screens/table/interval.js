// The middle of the table while no deal is in play: the choice of seats, or the last deal's result.
import { h } from "../../lib/dom.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { levelName, listOf, t } from "../../lib/words.js";
import { inBreak, partnerLine, playedOut, rulesLine } from "../../model/games.js";
import { isAbsent, nameAt } from "../../model/seats.js";
import { openReview } from "../../panels/sheet.js";
import { cardChip } from "../../parts/cards/face.js";
import { button } from "../../parts/controls.js";
import { chairButton, seatMap } from "../../parts/seat-map.js";
import { shower } from "./flourish.js";
import { freeSeatButton, holdingUp, remedies } from "./prompt.js";
import { result } from "./result.js";
import { whoComesIn } from "./waiting.js";

/** @param {Presenter} presenter */
export function interval({ sitting, options }) {
  const { table, choosingSeats } = sitting;
  const { title, crest, body } = choosingSeats ? room(sitting) : result(sitting);
  const extra = !choosingSeats && options.underResult?.(sitting);
  const actions = table.phase === "waiting" ? starting(sitting) : goingOn(sitting, options);
  return [
    h(
      "section.interval",
      { key: table.phase, "aria-labelledby": "interval-title" },
      h("header", null, crest, h("h2", { id: "interval-title", tabindex: -1 }, title)),
      h(
        "div.interval-body",
        { tabindex: 0, role: "group", "aria-labelledby": "interval-title" },
        whoComesIn(sitting),
        body,
        extra,
      ),
      h("div.actions", null, actions),
    ),
    !choosingSeats && shower(sitting),
  ];
}

/** @param {Sitting} sitting @returns {{ title: Content, crest?: Content, body: Content }} */
function room(sitting) {
  const { table, seat: me, may, cut } = sitting;
  /** @param {Seat} seat */
  function chair(seat) {
    const player = table.seats[seat];
    const drawn = cut.find((play) => play.seat === seat);
    const label = t(player.kind === "bot" ? "sit_here" : "swap");
    const move = () => sitting.send({ type: "change_seat", seat });
    return [
      drawn && cardChip(drawn.card),
      me && may.change_seat[me]?.includes(seat) && chairButton("change-seat", label, seat, move),
    ];
  }
  // Below the chairs, so that no button moves when somebody drops out.
  const absent = may.remove.filter((seat) => isAbsent(table.seats[seat]));
  const body = [
    h("p.house-rules", null, houseRules(table.settings)),
    seatMap(table, me, chair),
    h("p.quiet", null, t(cut.length ? "room.cut" : "room.help")),
    absent.map((seat) => freeSeatButton(sitting, seat, true)),
  ];
  return { title: t("room"), body };
}

/** @param {Wire.Settings} settings */
function houseRules(settings) {
  const switches = /** @type {const} */ (["hints", "listed", "locked", "wait_for_absent"]);
  const lines = switches.filter((name) => settings[name]).map((name) => t(`news.${name}.on`));
  return [
    rulesLine(settings),
    t("news.level", { level: levelName(settings.level) }),
    partnerLine(settings),
    ...lines,
  ].join(" ");
}

/** @param {Sitting} sitting */
function cutButton(sitting) {
  return sitting.may.cut && button("cut", t("cut"), () => sitting.send({ type: "cut" }));
}

/** @param {Sitting} sitting */
function starting(sitting) {
  const { seats, host } = sitting.table;
  const invite = () => loadPanel(import("../../panels/invite.js"), sitting);
  const start = () => sitting.send({ type: "start" });
  return [
    button("invite-friends", t("invite"), invite, { "data-focus": true }),
    cutButton(sitting),
    remedies(sitting),
    sitting.may.start
      ? button("start.primary", t("start"), start)
      : h("p.waiting", null, t("room.waiting", { name: nameAt(seats, host) })),
  ];
}

/** @param {Sitting} sitting @param {TableOptions} options */
function goingOn(sitting, options) {
  const { table, seat: me, may, choosingSeats } = sitting;
  const names = may.awaited.filter((seat) => seat !== me).map((seat) => nameAt(table.seats, seat));
  const ready = () => sitting.send({ type: "ready" });
  function showSeats() {
    sitting.reseated = true;
    redraw();
  }
  const mayMove = me && (may.cut || may.change_seat[me]?.length);
  const usual = table.rubber ? "next_rubber" : inBreak(table) ? "next_game" : "next_deal";
  const next = playedOut(table) ? "next_round" : usual;
  const waitingFor = names.length ? t("waiting_for", { names: listOf(names) }) : "";
  return [
    holdingUp(sitting) && h("p.waiting.summons", null, t("prompt.holding_up")),
    remedies(sitting),
    button("review", t("review.open"), () => openReview(sitting, table.deal?.number ?? 0)),
    choosingSeats
      ? cutButton(sitting)
      : Boolean(mayMove) && button("seats", t("seats.change"), showSeats),
    (playedOut(table) && options.afterLastDeal?.(sitting)) ||
      (me && !table.ready.includes(me)
        ? button("ready.primary", t(next), ready, { "data-focus": true })
        : h("p.waiting", { tabindex: -1, "data-focus": true }, waitingFor)),
  ];
}
