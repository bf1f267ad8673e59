// The door for somebody who has a seat here. It offers no other hand.
import { h } from "../../lib/dom.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { dropWish, enter, myKnock } from "../../model/entering.js";
import { setClaim } from "../../model/kept-seats.js";
import { GUEST, isolated, SEATS, sideOf, teamOf } from "../../model/seats.js";
import { cameo } from "../../parts/cameo.js";
import { button, noticeLine } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";

/** Everybody whose seat can be asked for, the absent first. @param {Wire.Lobby} lobby @returns {Wire.Absentee[]} */
export function seatHolders({ seats, settings, absent = [] }) {
  const connected = SEATS.flatMap((seat) => {
    const player = seats[seat];
    const listed = absent.some((each) => each.seat === seat);
    return player.kind === "human" && !player.program && !listed
      ? [{ seat, name: player.name }]
      : [];
  });
  return settings.tournament ? [] : [...absent, ...connected];
}

/** @param {Wire.Lobby} lobby @param {Wire.Absentee} holder */
export function claimButton({ table, seats }, { seat, name }) {
  function knock() {
    setClaim(table, true);
    enter({ type: "knock", table, seat });
    redraw();
  }
  const where = t(`seat.${seat}`);
  const who = name === GUEST ? t("door.knock.nameless") : t("door.knock", { name: isolated(name) });
  const picture = cameo(seats[seat].name === name ? seats[seat] : { kind: "human", name });
  const label = [picture, h("span", null, h("b", null, who), " ", h("small", null, where))];
  return button("knock.primary.claim", label, knock, {
    key: seat + name,
    "data-team": teamOf(sideOf(seat), null),
  });
}

/** @param {Wire.Lobby} lobby @param {string} notice @returns {Content[]} */
export function comingBack(lobby, notice) {
  const knock = myKnock();
  if (knock) {
    const asked = knock.asked && (knock.asked.own_device ? "door.asked.device" : "door.asked");
    const waiting = [
      h("p.notice", { role: "status" }, t(asked ?? "link.connecting")),
      button("cancel", t("cancel"), () => (dropWish(), redraw()), { "data-focus": true }),
    ];
    return [banner(t("door.waiting"), ""), h("div.paper", { key: "waiting" }, waiting)];
  }
  const holders = seatHolders(lobby);
  const paste = () => loadPanel(import("../../panels/devices.js"));
  const retract = () => (setClaim(lobby.table, false), redraw());
  return [
    banner(t("door.which"), ""),
    h(
      "div.paper",
      { key: "which" },
      noticeLine(notice),
      holders.map((holder) => claimButton(lobby, holder)),
      h("p.quiet", null, t(holders.length ? "door.which.help" : "door.which.none")),
      button("use-link", t("door.use_link"), paste),
      button("no-seat.small.plain", h("u", null, t("door.no_seat")), retract),
    ),
  ];
}
