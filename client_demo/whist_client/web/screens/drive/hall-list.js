// Entering those who play in the hall: by name, or by a tick on their club's list.
import { h } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { closePanel, openPanel, redraw } from "../../lib/stage.js";
import { language, t } from "../../lib/words.js";
import { myClub } from "../../model/club.js";
import { plain } from "../../model/drive-names.js";
import { listPanel, nameEntry } from "../../panels/name-list.js";
import { button } from "../../parts/controls.js";
import { named } from "../../parts/papers.js";

/** The members of the drive's club, if I organise that. @param {Drive} drive */
function roster(drive) {
  const club = myClub();
  return club?.organising && club.has(drive.now.code) ? club.seen.members : [];
}

/** @param {Drive} drive @param {string} name */
const isEntered = (drive, name) => drive.people.some((row) => plain(row.name) === plain(name));

/** A member's name enters that member, who would otherwise play as a guest. @param {Drive} drive @param {string[]} typed */
async function add(drive, typed) {
  const [members, names] = /** @type {string[][]} */ ([[], []]);
  for (const name of typed) {
    const [member, namesake] = roster(drive).filter((each) => plain(each.name) === plain(name));
    const isTheirs = member && !namesake && !isEntered(drive, name) && !members.includes(member.id);
    if (isTheirs) members.push(member.id);
    else names.push(name);
  }
  if (members.length && !(await drive.give({ type: "add_hall_players", members }))) return false;
  if (names.length === 1) return drive.give({ type: "add_hall_player", name: names[0] });
  return !names.length || drive.give({ type: "add_hall_players", names });
}

/** @param {Drive} drive @returns {NameList} */
const theHall = (drive) => ({
  ask: (command) => drive.following.ask(command),
  has: (name) => isEntered(drive, name),
  add: (names) => add(drive, names),
});

/** @param {Drive} drive @param {boolean} [late] in a panel, where the list of names can't be seen */
export function hallEntry(drive, late = false) {
  const added = (/** @type {string} */ name) => late && toast(t("drive.latecomer.added", { name }));
  const look = drive.people.length ? "roster" : "roster.primary";
  return [
    roster(drive).length > 0 && [
      button(look, t("club.tick"), () => openPanel(rosterPanel(drive))),
      h("p.quiet", null, t("club.guests")),
    ],
    nameEntry("hall-player", theHall(drive), added),
  ];
}

/** @param {Drive} drive */
export function listButtons(drive) {
  const paste = () => openPanel(listPanel(theHall(drive), ""));
  return h("div.actions", null, button("paste-list", t("drive.paste"), paste));
}

/** @param {Drive} drive @returns {Panel} */
function rosterPanel(drive) {
  /** @type {Set<string>} */
  const ticked = new Set();
  const { compare } = new Intl.Collator(language());
  const members = [...roster(drive)].sort((one, other) => compare(one.name, other.name));
  /** @param {Wire.Member} member */
  function line({ id, name }) {
    const onchange = () => (ticked.delete(id) || ticked.add(id), redraw());
    const box = h("input", { type: "checkbox", checked: ticked.has(id), onchange });
    const note = isEntered(drive, name) && h("small", null, t("club.entered"));
    return h("li", { key: id }, h("label", null, box, h("span", null, named(name), " ", note)));
  }
  function tickAll() {
    for (const { id, name } of members) if (!isEntered(drive, name)) ticked.add(id);
    redraw();
  }
  async function enter() {
    if (await drive.give({ type: "add_hall_players", members: [...ticked] })) closePanel();
  }
  const view = () => [
    button("tick-all.small", t("club.tick.all"), tickAll),
    h("ul.ticking", null, members.map(line)),
    button("add-list.primary.big", t("drive.add_n", { n: ticked.size }), enter, {
      disabled: !ticked.size,
    }),
  ];
  return { title: () => t("club.tick"), view };
}
