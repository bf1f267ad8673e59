// The scores so far, and each player's card with what can be done about them.
import { h } from "../../lib/dom.js";
import { closePanel, openPanel, redraw } from "../../lib/stage.js";
import { language, t } from "../../lib/words.js";
import { mayBeSame } from "../../model/drive-names.js";
import { LONGEST_NAME, nameText } from "../../model/seats.js";
import { button, choice, dropDown, entryLine, numbers } from "../../parts/controls.js";
import { goHome, gonePanel } from "./leaving.js";
import { corrections, scoreCard, standings } from "./pieces.js";
import { roundText, waitText } from "./wording.js";

/** As many as come with every word of the drive. */
const LAST_CORRECTIONS = 20;

/** @param {Drive} drive */
export function allStandings(drive) {
  const { standings: rows, players } = drive.now;
  // A large drive sends each player the leaders, and those near them.
  const whole = drive.people.length < players && drive.sheet?.cards.map((card) => card.standing);
  return standings(drive, whole || rows, (id) => openPanel(playerPanel(drive, id)));
}

/** @param {Drive} drive */
export function allCorrections(drive) {
  const last = drive.news.corrections;
  return (last.length >= LAST_CORRECTIONS && drive.sheet?.corrections) || last;
}

/** @param {Drive} drive @returns {Panel} */
export function scoresPanel(drive) {
  function view() {
    const changed = allCorrections(drive);
    return [
      drive.now.phase === "playing" && h("p", null, `${roundText(drive.now)}. ${waitText(drive)}`),
      allStandings(drive),
      h("p.quiet", null, t("drive.tap_name")),
      changed.length > 0 && [h("h3", null, t("drive.corrections")), corrections(changed)],
    ];
  }
  return { title: () => t("drive.scores"), view };
}

/** @param {Drive} drive @param {string} id @returns {Panel} */
export function playerPanel(drive, id) {
  const { following } = drive;
  // In a large drive the whole list is needed to choose a partner from.
  const choosing = drive.now.phase === "gathering" && drive.people.length < drive.now.players;
  if (choosing) void following.follow(true);
  const card = () =>
    drive.now.round ? drive.sheet?.cards.find(({ standing }) => standing.id === id) : undefined;
  const person = () => drive.row(id) ?? card()?.standing;
  function view() {
    const [row, lines] = [person(), card()?.lines];
    const mayChange = drive.now.organising || id === drive.now.you;
    if (!row) return h("p", null, t("error.no_such_player"));
    return [
      mayChange &&
        !row.bot && [
          renaming(drive, row),
          wishes(drive, row),
          roundsPlayed(drive, row),
          leaving(drive, row),
        ],
      lines && scoreCard(row, lines),
    ];
  }
  const close = () => void (choosing && following.follow(false));
  return { title: () => nameText(person()?.name ?? t("drive.removed")), view, close };
}

/** @param {Drive} drive @param {Wire.Standing} row */
function renaming(drive, { id, name: old }) {
  /** @param {string} name */
  function rename(name) {
    void drive
      .give({ type: "rename_entrant", entrant: id, name })
      .then((done) => done && closePanel());
    return false;
  }
  const mounted = (/** @type {HTMLInputElement} */ field) => (field.value = old);
  const props = { maxlength: LONGEST_NAME, mounted };
  return entryLine("rename", t("drive.name"), t("drive.change"), rename, props);
}

/** @param {Drive} drive @param {Wire.Standing} row */
function wishes(drive, { id: entrant, hall, partner, way }) {
  const { paper_cards: onPaper, prizes_by_card: byCard } = drive.now.conditions;
  if (onPaper ? !byCard : drive.now.phase !== "gathering") return null;
  const others = drive.people.filter((other) => other.id !== entrant && !other.hall === !hall);
  const partners = [["", t("drive.anybody")], ...others.map(({ id, name }) => [id, name])];
  const ways = /** @type {const} */ (["either", "up", "down"]);
  return [
    !onPaper &&
      dropDown("partner", t("drive.first_partner"), partners, partner ?? "", (chosen) =>
        drive.give({ type: "choose_partner", entrant, partner: chosen || null }),
      ),
    choice(
      "way",
      t(byCard ? "drive.card" : "drive.way"),
      ways.map((each) => [
        each,
        t(byCard && each !== "either" ? `drive.card.${each}` : `drive.way.${each}`),
      ]),
      way ?? "either",
      (chosen) =>
        drive.give({ type: "choose_way", entrant, way: chosen === "either" ? null : chosen }),
    ),
  ];
}

/** For a card that was begun late or left early. @param {Drive} drive @param {Wire.Standing} row */
function roundsPlayed(drive, { id: entrant, totals, rounds }) {
  const { conditions, phase, organising } = drive.now;
  if (!conditions.paper_cards || phase === "gathering" || !organising) return null;
  const options = numbers(1, conditions.rounds);
  return dropDown("played", t("drive.rounds_played"), options, rounds ?? conditions.rounds, (n) =>
    drive.give({ type: "card_total", entrant, totals: totals ?? [], rounds: Number(n) }),
  );
}

/** @param {Drive} drive @param {Wire.Standing} row */
function leaving(drive, { id: entrant, gone, hall }) {
  const { phase, organising, you, conditions } = drive.now;
  /** Nothing is asked first, since it can be undone. @param {"remove_entrant" | "let_back" | "go_home"} type */
  const give = (type) => async () => (await drive.give({ type, entrant })) && closePanel();
  const myself = entrant === you && !(organising && hall);
  const home = () => (myself ? goHome(drive) : openPanel(gonePanel(drive, entrant)));
  const verb = t(myself ? "drive.go_home" : "drive.has_gone");
  return h(
    "div.actions",
    null,
    phase === "playing" &&
      !gone &&
      button("gone-home", verb, conditions.paper_cards ? give("go_home") : home),
    organising && [
      gone && button("let-back", t("drive.let_back"), give("let_back")),
      drive.people.length > 1 &&
        button("merge", t("drive.merge"), () => openPanel(mergePanel(drive, entrant))),
      button("remove", t("drive.remove"), give("remove_entrant")),
    ],
  );
}

/** @param {Drive} drive @param {string} entrant @returns {Panel} */
function mergePanel(drive, entrant) {
  const name = drive.nameOf(entrant);
  const { compare } = new Intl.Collator(language());
  const others = drive.people
    .filter(({ id }) => id !== entrant)
    .sort((one, other) => compare(one.name, other.name));
  /** @param {Wire.Standing} row */
  const label = ({ name, hall, gone }) =>
    `${name} (${t(gone ? "drive.gone" : hall ? "drive.hall" : "drive.online")})`;
  const options = [["", "…"], ...others.map((row) => [row.id, label(row)])];
  let into = others.find((row) => mayBeSame(row.name, name))?.id ?? "";
  const merge = async () =>
    (await drive.give({ type: "merge_entrants", entrant, into })) && closePanel();
  const view = () => [
    dropDown(
      "into",
      t("drive.merge.with", { name }),
      options,
      into,
      (id) => ((into = id), redraw()),
    ),
    h("p.quiet", null, t("drive.merge.help")),
    button("confirm.primary", t("drive.merge.verb"), merge, { disabled: !into }),
  ];
  return { title: () => t("drive.merge"), view };
}
