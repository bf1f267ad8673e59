// Inviting a friend: the link, its QR code, and how far it reaches.
import { h } from "../lib/dom.js";
import { tableAddress } from "../lib/navigate.js";
import { openPanel, redraw } from "../lib/stage.js";
import { t } from "../lib/words.js";
import { myClub } from "../model/club.js";
import { GUEST } from "../model/seats.js";
import { button } from "../parts/controls.js";
import { inFours } from "../parts/lounge.js";
import { nameIsWanted, nameQuestion } from "./naming.js";
import { askInvite, invitation } from "./sharing.js";

/** Asking for a club's table's own link opens it to guests, so that takes a second tap. @param {Sitting} sitting */
export function panel(sitting) {
  if (!sitting.table.settings.club) return tablePanel(sitting);
  function view() {
    const club = myClub();
    if (!club) return h("p", null, t("error.members_only"));
    return [
      h("p", null, t("club.invite.table")),
      invitation(club.invite, t("club.invite.text")),
      button("invite-guest", t("club.invite.guest"), () => openPanel(tablePanel(sitting))),
    ];
  }
  return { title: () => t("invite"), view };
}

/** @param {Sitting} sitting */
function tablePanel(sitting) {
  const { table, seat, code } = sitting;
  /** @type {Wire.Invite | undefined} */
  let invite;
  let asked = false;
  let naming = seat && table.seats[seat].name === GUEST && nameIsWanted();
  void askInvite(sitting).then((answer) => {
    asked = true;
    invite = answer.type === "invite" ? answer : undefined;
    redraw();
  });

  function view() {
    if (naming) return nameQuestion(() => ((naming = false), redraw()));
    if (!asked) return h("p.quiet", null, t("loading"));
    return [
      sitting.table.settings.locked && h("p.notice", null, t("invite.locked")),
      invitation(invite ?? { url: tableAddress(code) }, t("invite.text")),
      h("p.centred", null, t("invite.code"), " ", h("code", { translate: "no" }, inFours(code))),
      h("p.quiet.centred", null, t(table.settings.club ? "club.invite.guest.help" : "invite.kept")),
    ];
  }
  return { title: () => t(naming ? "naming" : "invite"), view };
}
