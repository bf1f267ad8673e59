// A club for somebody who is not in it: its title, and the way in.
import { h } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { prefs } from "../../lib/prefs.js";
import { known, t } from "../../lib/words.js";
import { clubRefusal } from "../../model/club.js";
import { shareName } from "../../model/me.js";
import { isolated } from "../../model/seats.js";
import { linkTo } from "../../panels/everywhere.js";
import { button, noticeLine } from "../../parts/controls.js";
import { languageButton } from "../../parts/language.js";
import { banner, nameField } from "../../parts/lounge.js";
import { portraitChoice } from "../../parts/portraits.js";

/** @param {Club} club */
export function door(club) {
  const { now, door: shut } = club;
  const title = now?.title ?? (shut?.type === "club_door" ? shut.title : "");
  const links = [linkTo("home"), linkTo("rules"), linkTo("devices")];
  return h(
    "main.lounge",
    { key: "door" },
    languageButton(),
    banner(isolated(title) || t("club"), title && t("club.tagline")),
    h("div.hall", null, h("div.paper", null, paper(club)), h("div.links", null, links)),
  );
}

/** @param {Club} club */
function paper(club) {
  const { now, door: shut } = club;
  if (now) {
    return [
      h("p.notice", { role: "status", "data-show": "asking" }, t("club.asking")),
      button("withdraw", t("club.withdraw"), () => club.give({ type: "leave_club" })),
    ];
  }
  if (shut?.type === "error") return noticeLine(clubRefusal(shut));
  const why = noticeLine(known(`club.left.${shut?.status}`) ?? "");
  if (shut?.status === "removed" || shut?.status === "club_gone") return why;
  async function join() {
    if (!prefs.name.trim()) return toast(t("club.name_needed"));
    await shareName();
    await club.join();
  }
  return [
    why,
    nameField(join, t("club.your_name")),
    portraitChoice(),
    button("join-club.primary.big", t("club.join"), join),
    h("p.quiet", null, t("club.join.help")),
  ];
}
