// What the organiser has done and can take back, and what is waiting for their word.
import { h } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { openPanel, redraw } from "../../lib/stage.js";
import { figure, known, language, listOf, t } from "../../lib/words.js";
import { driveRefusal } from "../../model/drive.js";
import { nameText } from "../../model/seats.js";
import { button } from "../../parts/controls.js";
import { deed, named, section } from "../../parts/papers.js";
import { gonePanel } from "./leaving.js";

/** @param {Wire.DriveAct} act */
function actText({ kind, names: given, people, round, table, tricks }) {
  const names = given.map(nameText);
  const more = people > names.length ? [t("drive.act.others", { n: people - names.length })] : [];
  const [name, other] = names;
  const gaps = { name, other, names: listOf([...names, ...more]), round, table };
  const variant =
    kind === "card_total" ? !tricks?.length : ["go_home", "rename_entrant"].includes(kind) && other;
  const numbers = tricks?.map(figure).join(" + ");
  const key = `drive.act.${kind}${variant ? ".other" : ""}`;
  return known(key, /** @type {any} */ ({ ...gaps, tricks: numbers })) ?? kind;
}

/** @param {Drive} drive @param {Wire.DriveAct} act */
function undoButton(drive, act) {
  const text = actText(act);
  async function undo() {
    if (await drive.give({ type: "undo", act: act.number })) toast(t("drive.undone", { text }));
  }
  const props = { key: act.number, "aria-label": `${t("drive.undo")}: ${text}` };
  return act.state === "undoable" && button("undo.small", t("drive.undo"), undo, props);
}

/** @param {Drive} drive */
export function lastAct(drive) {
  const act = drive.news.acts?.at(-1);
  const text = act && actText(act);
  return (
    text &&
    h(
      "div.last-act",
      { "data-show": "last-act" },
      h("p", null, act.state === "undone" ? t("drive.undone", { text }) : text),
      undoButton(drive, act),
    )
  );
}

/** @param {Drive} drive @param {string} look */
export function actsButton(drive, look) {
  const open = () => openPanel(actsPanel(drive));
  return Boolean(drive.news.acts?.length) && deed(`acts${look}`, "undo", t("drive.acts"), open);
}

/** @param {Drive} drive @returns {Panel} */
function actsPanel(drive) {
  /** @param {Wire.DriveAct} act */
  function line(act) {
    const time = new Date(act.at * 1000).toLocaleTimeString(language(), { timeStyle: "short" });
    const text = act.state === "undone" ? t("drive.undone", { text: actText(act) }) : actText(act);
    const words = h("p", null, h("small", null, time), " ", text);
    return h("li", { key: act.number, "data-state": act.state }, words, undoButton(drive, act));
  }
  const view = () => [
    h("p.quiet", null, t("drive.acts.help")),
    h("ul.desk-lines", null, [...(drive.news.acts ?? [])].reverse().map(line)),
  ];
  return { title: () => t("drive.acts"), view };
}

/** @param {string} key @param {Content} text @param {Content} [answers] */
const matter = (key, text, answers) =>
  h(
    "li",
    { key, "data-show": key.split(" ")[0] },
    h("p", null, text),
    answers && h("div.actions", null, answers),
  );

/** Everything on the desk that is not as it should be. @param {Drive} drive @param {(round: number, number: number) => void} type a result */
export function matters(drive, type) {
  const { letters } = drive.outbox;
  const waiting = drive.isOffline ? letters.filter(({ refused }) => !refused).length : 0;
  const lines = [
    waiting > 0 && matter("unsent", t("drive.unsent", { n: waiting })),
    letters.filter(({ refused }) => refused).map((letter) => refusedLine(drive, letter)),
    drive.unlisted.filter(({ status }) => status === "asking").map((one) => askingLine(drive, one)),
    drive.emptyChairs.map(({ id, number }) =>
      matter(
        `empty-chair ${id}`,
        t("drive.empty_chair", { name: drive.fullNameOf(id), n: number }),
        button("fill-chair.small", t("drive.fill_chair"), () => openPanel(gonePanel(drive, id))),
      ),
    ),
    drive.news.missing?.map(([round, n]) =>
      matter(
        `missing ${round} ${n}`,
        t("drive.missing", { round, n }),
        button("missing.small", t("drive.enter_tricks"), () => type(round, n)),
      ),
    ),
  ];
  return h("ul.matters", { "aria-live": "polite" }, lines);
}

/** @param {Drive} drive @param {import("../../model/drive-outbox.js").Letter} letter */
function refusedLine(drive, letter) {
  const { score, refused } = letter;
  const what =
    score.type === "card_total"
      ? t("drive.act.card_total", {
          name: drive.nameOf(score.entrant),
          tricks: score.totals.map(figure).join(" + "),
        })
      : t("drive.act.hall_result", {
          round: score.round,
          table: score.number,
          tricks: score.tricks.join(" + "),
        });
  const text = `${t("drive.not_entered", { text: what })} ${refused ? driveRefusal(refused) : ""}`;
  const dismiss = () => (drive.outbox.drop(letter), redraw());
  return matter(`refused ${letter.id}`, text, button("dismiss.small", t("close"), dismiss));
}

/** @param {Drive} drive @param {Wire.Unlisted} asker */
function askingLine(drive, { id, same_as: wanted }) {
  const [known, name] = [drive.row(wanted ?? ""), drive.nameOf(wanted ?? "")];
  /** @param {string} entrant @param {string} into */
  const merge = (entrant, into) => () => drive.give({ type: "merge_entrants", entrant, into });
  const online = !drive.now.conditions.paper_cards;
  return matter(`asking ${id}`, t("drive.asking", { name }), [
    known?.hall && button("yes-hall.small", t("drive.asking.hall"), merge(id, known.id)),
    known && online && button("yes-online.small", t("drive.asking.online"), merge(known.id, id)),
    button("not-them.small", t("drive.asking.no"), () =>
      drive.give({ type: "remove_entrant", entrant: id }),
    ),
  ]);
}

/** Those with no row in the scores, who can be put back. @param {Drive} drive */
export function takenOut(drive) {
  const lines = drive.unlisted
    .filter(({ status }) => status !== "asking")
    .map(({ id, name, status, same_as: kept }) => {
      const why = known(`drive.unlisted.${status}`, { name: drive.nameOf(kept ?? "") });
      const verb = t(status === "merged" ? "drive.unmerge" : "drive.let_back");
      const back = () => drive.give({ type: "let_back", entrant: id });
      return h(
        "li",
        { key: id },
        h("p", null, named(name), " ", h("small", null, why)),
        button("let-back.small", verb, back, { "aria-label": `${verb}: ${name}` }),
      );
    });
  return lines.length > 0 && section(t("drive.unlisted"), h("ul.desk-lines", null, lines));
}
