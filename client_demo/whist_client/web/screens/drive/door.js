// Joining a drive by its link, without becoming a second entry for somebody who is in it already.
import { h } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { prefs } from "../../lib/prefs.js";
import { closePanel, openPanel, redraw } from "../../lib/stage.js";
import { figure, language, t } from "../../lib/words.js";
import { mayBeSame } from "../../model/drive-names.js";
import { driveRefusal } from "../../model/drive.js";
import { myName } from "../../model/me.js";
import { button, dropDown, noticeLine } from "../../parts/controls.js";
import { nameField } from "../../parts/lounge.js";

const MOST_NAMESAKES = 4;

/** Why the last try to enter failed. @type {WeakMap<Drive, Wire.Error>} */
const refused = new WeakMap();

/** @param {Drive} drive */
export async function join(drive) {
  if (drive.mine) return enter(drive, { again: true });
  if (!prefs.name.trim()) {
    // A score sheet of Guests would tell nobody anything.
    /** @type {HTMLElement | null} */ (document.querySelector("input[name=name]"))?.focus();
    return toast(t("drive.need_name"));
  }
  const namesakes = (await drive.everybody()).filter(({ name }) => mayBeSame(name, prefs.name));
  if (!namesakes.length) return enter(drive, { again: true });
  openPanel(areYouPanel(drive, namesakes.slice(0, MOST_NAMESAKES)));
}

/** @param {Drive} drive @param {Partial<Wire.Enter>} wishes */
async function enter(drive, wishes) {
  closePanel();
  const answer = await drive.following.tryToEnter({ name: myName(), ...wishes });
  if (answer.type === "error") refused.set(drive, answer);
  else refused.delete(drive);
  redraw();
}

/** @param {Drive} drive @param {Wire.Standing[]} namesakes @returns {Panel} */
function areYouPanel(drive, namesakes) {
  /** @param {Wire.Standing} row */
  function yes({ id, name, hall }) {
    const label = t(hall ? "drive.are_you.hall" : "drive.are_you.online", { name });
    return button("thats-me.primary", label, () => enter(drive, { same_as: id }), { key: id });
  }
  const view = () => [
    h("p", null, t("drive.are_you.help")),
    namesakes.map(yes),
    button("somebody-else", t("drive.are_you.no"), () => enter(drive, { again: true })),
  ];
  return { title: () => t("drive.are_you", { name: namesakes[0].name }), view };
}

/** @param {Drive} drive */
async function findMe(drive) {
  const { compare } = new Intl.Collator(language());
  const people = (await drive.everybody()).sort((one, other) => compare(one.name, other.name));
  const options = [["", "…"], ...people.map(({ id, name }) => [id, name])];
  let chosen = "";
  const ask = () => enter(drive, { same_as: chosen });
  const view = () => [
    dropDown("me", t("drive.your_name"), options, chosen, (id) => ((chosen = id), redraw())),
    h("p.quiet", null, t("drive.find_me.help")),
    button("thats-me.primary", t("drive.find_me.ask"), ask, { disabled: !chosen }),
  ];
  openPanel({ title: () => t("drive.find_me"), view });
}

/** @param {Drive} drive */
export function door(drive) {
  const { now, news, mine } = drive;
  const paper = (/** @type {Content[]} */ ...content) => h("div.paper", { key: "door" }, content);
  const error = refused.get(drive);
  if (news.status === "removed") return paper(noticeLine(t("drive.error.removed")));
  if (news.status === "asking") {
    const other = button("somebody-else", t("drive.are_you.no"), () =>
      enter(drive, { again: true }),
    );
    const words = h(
      "p",
      { "data-show": "asked", tabindex: -1, "data-focus": true },
      t("drive.asked"),
    );
    return paper(words, error && noticeLine(driveRefusal(error)), news.free_places > 0 && other);
  }
  const open = news.free_places > 0 && !mine?.hall && !news.status;
  const welcome = mine
    ? t("drive.gone.me", { tricks: figure(mine.tricks) })
    : t(now.round ? "drive.door.late" : "drive.door");
  const verb = t(mine ? "drive.come_back" : "drive.join");
  const why = open ? error && driveRefusal(error) : !mine?.hall && whyShut(now);
  return [
    paper(
      (open || mine) && h("p", null, welcome),
      noticeLine(why || ""),
      open &&
        !mine && [
          nameField(() => join(drive), t("drive.your_name")),
          h("p.quiet", null, t("drive.door.hall")),
        ],
      !mine && now.players > 0 && button("find-me.small", t("drive.find_me"), () => findMe(drive)),
    ),
    open && button("join.gilt.big", verb, () => join(drive), { "data-focus": true }),
  ];
}

/** @param {Wire.Tournament} now */
function whyShut({ round, conditions }) {
  if (conditions.paper_cards) return t("error.paper_cards");
  if (!round) return t("error.drive_full");
  return t(round >= conditions.rounds ? "error.last_round" : "drive.error.table_full");
}
