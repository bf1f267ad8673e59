// A player who is at no table: invited, waiting for the start or the next round, or gone home.
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel, openPanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { SEATS } from "../../model/seats.js";
import { button } from "../../parts/controls.js";
import { banner } from "../../parts/lounge.js";
import { notifySwitch } from "../../parts/notify-switch.js";
import { deed, named, section } from "../../parts/papers.js";
import { chat } from "./chat.js";
import { door } from "./door.js";
import { goHome } from "./leaving.js";
import { hallScreenLink } from "./pieces.js";
import { playerPanel, scoresPanel } from "./scores.js";
import { conditionsText, roundText, waitText } from "./wording.js";

/** @param {Drive} drive */
export function lobby(drive) {
  const { now } = drive;
  const line = now.round ? roundText(now) : conditionsText(now.conditions);
  return h(
    "main.lounge.drive-lobby",
    { key: drive.isPlaying },
    banner(drive.title, line),
    h(
      "div.hall",
      null,
      drive.isPlaying ? waiting(drive) : door(drive),
      now.you && section(t("tool.chat"), chat(drive)),
      h(
        "div.links",
        null,
        now.round > 0 &&
          deed("scores.plain", "sheet", t("drive.scores"), () => openPanel(scoresPanel(drive))),
        hallScreenLink(drive, ".plain"),
        deed("settings.plain", "settings", t("settings"), () =>
          loadPanel(import("../../panels/settings.js")),
        ),
        deed("home.plain", "home", t("home"), () => go(ROOT)),
      ),
    ),
  );
}

/** @param {Drive} drive */
function waiting(drive) {
  const { now, mine } = drive;
  const you = now.you ?? "";
  const names = drive.people.map(({ id, name }) => h("li", { key: id }, named(name)));
  return h(
    "section.paper",
    { key: "waiting", "data-show": "waiting" },
    h("h2", { tabindex: -1, "data-focus": true }, t("drive.wait", { name: mine?.name ?? "" })),
    h("p", { "data-show": "directions" }, directions(drive)),
    now.round
      ? h("p.quiet", null, waitText(drive))
      : [h("p.quiet", null, t("drive.n_entered", { n: now.players })), h("ul.roll", null, names)],
    notifySwitch(),
    h(
      "div.actions",
      null,
      button("player.small", t(now.round ? "drive.rename" : "drive.my_wishes"), () =>
        openPanel(playerPanel(drive, you)),
      ),
      button("go-home.small", t("drive.go_home"), () => goHome(drive)),
    ),
  );
}

/** @param {Drive} drive */
function directions(drive) {
  const { now, news, mine, myPlace } = drive;
  if (news.status === "elsewhere") return t("drive.wait.elsewhere");
  if (mine?.hall && myPlace) {
    const { table, seat } = myPlace;
    const partner = table.seats[SEATS[(SEATS.indexOf(seat) + 2) % 4]];
    const pair = drive.pair(table, "NS".includes(seat) ? "EW" : "NS");
    return t("drive.directions", { n: table.number, name: drive.nameOf(partner), pair });
  }
  if (mine?.hall) return t(now.round ? "drive.wait.out" : "drive.wait.hall");
  if (!now.round) return t("drive.wait.start");
  const next = now.round < now.conditions.rounds ? "drive.wait.late" : "drive.wait.last";
  return t(myPlace ? "link.connecting" : next, { n: now.round + 1 });
}
