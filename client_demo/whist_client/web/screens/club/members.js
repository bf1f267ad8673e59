// The club's list: who is on it, who is new or asks to be, and an organiser's tools for each.
import { h } from "../../lib/dom.js";
import { closePanel, openPanel, redraw } from "../../lib/stage.js";
import { recall, store } from "../../lib/storage.js";
import { language, t } from "../../lib/words.js";
import { namesOf } from "../../model/club.js";
import { mayBeSame, plain } from "../../model/drive-names.js";
import { isolated, LONGEST_NAME, nameText } from "../../model/seats.js";
import { socket } from "../../net/socket.js";
import { listPanel, nameEntry, tickingPanel } from "../../panels/name-list.js";
import { invitation } from "../../panels/sharing.js";
import { cameo } from "../../parts/cameo.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, dropDown, entryLine, toggle } from "../../parts/controls.js";
import { deed, named, section } from "../../parts/papers.js";

const SHOWN_AT_FIRST = 10;

/** Returns their view. @param {Club} club */
export function members(club) {
  let all = false;
  return () => {
    const { compare } = new Intl.Collator(language());
    const sorted = [...club.seen.members].sort(
      (a, b) => Number(b.here) - Number(a.here) || compare(a.name, b.name),
    );
    const shown =
      all || sorted.length <= SHOWN_AT_FIRST + 2 ? sorted : sorted.slice(0, SHOWN_AT_FIRST);
    const showAll = () => ((all = true), redraw());
    const view = () => [
      h("p", null, t("club.invite.help")),
      invitation(club.invite, t("club.invite.text")),
    ];
    const invite = () => openPanel({ title: () => t("club.invite"), view });
    return section(
      t("club.members", { n: sorted.length }),
      deed(
        sorted.length > 1 ? "club-invite" : "club-invite.primary",
        "invite",
        t("club.invite"),
        invite,
      ),
      h(
        "ul.club-list",
        { "data-show": "members" },
        shown.map((member) => line(club, member)),
      ),
      shown.length < sorted.length && button("all-members.small", t("club.members.all"), showAll),
      club.organising && [
        h("p.quiet", null, t("club.add.help")),
        nameEntry("member", theList(club)),
        button("paste-list", t("drive.paste"), () => openPanel(listPanel(theList(club), ""))),
      ],
    );
  };
}

/** @param {Club} club @returns {NameList} */
const theList = (club) => ({
  ask: (command) => socket.ask(command),
  has: (name) => club.seen.members.some((member) => plain(member.name) === plain(name)),
  add: (names) => club.give({ type: "add_members", names }),
});

/** @param {Club} club @param {Wire.Member} member */
function line(club, member) {
  const notes = [
    member.id === club.seen.you ? t("you") : member.here && t("club.here"),
    member.organiser && t("club.organiser"),
    member.typed && t("club.typed"),
  ];
  const label = [
    cameo({ kind: "human", ...member }),
    h("span", null, named(member.name), " ", h("small", null, notes.filter(Boolean).join(" · "))),
  ];
  const open = () => openPanel(memberPanel(club, member.id));
  return h(
    "li",
    { key: member.id, "data-here": member.here },
    club.organising ? button("member.item", label, open) : h("div", null, label),
  );
}

/** What is news, or waits for an organiser's word. @param {Club} club */
export function matters(club) {
  const { members: all, newcomers, asking } = club.seen;
  const fresh = all.filter(({ id }) => newcomers.includes(id));
  /** @param {string} key @param {string} text @param {Content[]} answers */
  const matter = (key, text, ...answers) =>
    h("div.paper.offer", { key, "data-matter": key }, h("p", null, text), answers);
  /** @param {string} member @param {boolean} agree */
  const admit = (member, agree) => club.give({ type: "admit_member", member, agree });
  // A hall's names that are stored only in this browser.
  const kept = club.organising ? recall("hallList", /** @type {string[]} */ ([])) : [];
  const forget = () => (store("hallList", []), redraw());
  function takeIn() {
    const list = theList(club);
    /** @param {string[]} names */
    const add = async (names) => (await list.add(names)) && (forget(), true);
    openPanel(tickingPanel({ ...list, add }, { names: kept }));
  }
  return [
    fresh.length > 0 && matter("newcomers", t("club.joined", { names: namesOf(fresh) })),
    asking.map((member) =>
      matter(
        member.id,
        t("club.asks", { names: namesOf([member]) }),
        button("decline.small", t("club.decline"), () => admit(member.id, false)),
        button("admit.small.primary", t("club.admit"), () => admit(member.id, true)),
      ),
    ),
    kept.length > 0 &&
      matter(
        "kept",
        t("club.kept", { n: kept.length }),
        button("forget-list.small", t("club.kept.forget"), forget),
        button("take-list.small.primary", t("club.kept.take"), takeIn),
      ),
  ];
}

/** @param {Club} club @param {string} id @returns {Panel} */
function memberPanel(club, id) {
  const find = () => club.now?.members.find((each) => each.id === id);
  const choice = { id: "" };
  const title = nameText(find()?.name ?? "");
  /** @param {string} name */
  function rename(name) {
    void club
      .give({ type: "change_member", member: id, name })
      .then((done) => done && closePanel());
    return false;
  }
  async function remove() {
    const question = t("club.remove.question", { name: isolated(title) });
    if (await confirmFirst(question, t("club.remove.warning"), t("club.remove")))
      await club.give({ type: "remove_member", member: id });
  }
  const setOrganiser = (/** @type {boolean} */ organiser) =>
    void club.give({ type: "change_member", member: id, organiser });
  const mounted = (/** @type {HTMLInputElement} */ field) => (field.value = title);
  function view() {
    const member = find();
    if (!member || !club.organising) return h("p", null, t("club.no_tools"));
    return [
      entryLine("rename", t("drive.name"), t("club.rename"), rename, {
        mounted,
        maxlength: LONGEST_NAME,
      }),
      !member.typed &&
        toggle(
          "organiser",
          t("club.organises"),
          member.organiser,
          setOrganiser,
          t("club.organises.help"),
        ),
      matching(club, member, choice),
      id !== club.seen.you && button("remove-member", t("club.remove"), remove),
    ];
  }
  return { title: () => title, view };
}

/** From either side, with the likely names first. @param {Club} club @param {Wire.Member} member @param {{ id: string }} choice */
function matching(club, member, choice) {
  const likely = (/** @type {Wire.Member} */ other) => Number(mayBeSame(other.name, member.name));
  const others = club.seen.members
    .filter(({ typed }) => Boolean(typed) !== Boolean(member.typed))
    .sort((one, other) => likely(other) - likely(one));
  /** @param {string} id */
  async function match(id) {
    const other = others.find((each) => each.id === id);
    if (!other) return;
    const [typed, device] = member.typed ? [member, other] : [other, member];
    const names = { typed: isolated(typed.name), device: isolated(device.name) };
    if (
      await confirmFirst(t("club.match.question"), t("club.match.warning", names), t("club.match"))
    )
      await club.give({ type: "match_member", member: typed.id, device: device.id });
  }
  const options = [
    ["", t("club.match.nobody")],
    ...others.map(({ id, name }) => [id, nameText(name)]),
  ];
  const label = t(member.typed ? "club.match.typed" : "club.match.device");
  // A button follows, since arrow keys change a closed list at each press.
  const choose = (/** @type {string} */ id) => ((choice.id = id), redraw());
  return (
    others.length > 0 && [
      dropDown("match", label, options, choice.id, choose),
      choice.id && button("match", t("club.match"), () => match(choice.id)),
    ]
  );
}
