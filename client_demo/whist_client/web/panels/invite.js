// Inviting a friend: the link, its QR code, and how far it reaches.
import { h } from "../lib/dom.js";
import { tableAddress } from "../lib/navigate.js";
import { redraw } from "../lib/stage.js";
import { known, t } from "../lib/words.js";
import { inFours } from "../parts/lounge.js";
import { qrCode } from "../parts/qr.js";
import { listedSwitch } from "./listing.js";
import { askInvite, sharing } from "./sharing.js";

/** @param {Sitting} sitting */
export function panel(sitting) {
  /** @type {Wire.Invite | undefined} */
  let invite;
  let asked = false;
  void askInvite(sitting).then((answer) => {
    asked = true;
    invite = answer.type === "invite" ? answer : undefined;
    redraw();
  });

  function view() {
    if (!asked) return h("p.quiet", null, t("loading"));
    const limit = known(`reach.${invite?.reach}`);
    return [
      sharing(invite?.url ?? tableAddress(sitting.code), t("invite.text")),
      sitting.table.settings.locked && h("p.notice", null, t("invite.locked")),
      limit && h("p.notice", { "data-reach": invite?.reach }, limit, " ", t("reach.recipes")),
      invite && qrCode(invite.qr),
      h(
        "p.centred",
        null,
        t("invite.code"),
        " ",
        h("code", { translate: "no" }, inFours(sitting.code)),
      ),
      h("p.quiet.centred", null, t("invite.kept")),
      listedSwitch(sitting),
    ];
  }
  return { title: () => t("invite"), view };
}
