// Going home, and who takes the chair.
import { h } from "../../lib/dom.js";
import { closePanel } from "../../lib/stage.js";
import { t } from "../../lib/words.js";
import { LONGEST_NAME } from "../../model/seats.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, entryLine } from "../../parts/controls.js";
import { named } from "../../parts/papers.js";

/** @param {Drive} drive */
export async function goHome(drive) {
  const warning = t(drive.mine?.hall ? "drive.go_home.hall" : "drive.go_home.warning");
  const ask = () => confirmFirst(t("drive.go_home.question"), warning, t("drive.go_home"));
  if (drive.now.phase === "gathering" || (await ask())) await drive.give({ type: "go_home" });
}

/** @param {Drive} drive @param {string} entrant @returns {Panel} */
export function gonePanel(drive, entrant) {
  const name = drive.fullNameOf(entrant);
  /** @param {Partial<Wire.GoHome>} [how] */
  function confirm(how) {
    void drive.give({ type: "go_home", entrant, ...how }).then((done) => done && closePanel());
    return false;
  }
  const newcomer = () =>
    entryLine(
      "substitute",
      t("drive.substitute"),
      t("drive.put_in"),
      (substitute) => confirm({ substitute }),
      { maxlength: LONGEST_NAME },
    );

  /** @param {Wire.DriveTable} table */
  function fromATable({ number: n }) {
    const free = drive.withoutAChair.map(({ id, name }) =>
      button("taker.primary", named(name), () => confirm({ taker: id }), { key: id }),
    );
    const { round } = drive.now;
    return [
      h("h3", null, t("drive.gone.chair", { n, round })),
      free.length > 0 && [h("p", null, t("drive.gone.free")), h("div.actions", null, free)],
      newcomer(),
      !free.length && button("nobody", t("drive.gone.nobody"), () => confirm({ at_once: true })),
      drive.row(entrant)?.gone === undefined &&
        drive.row(entrant) &&
        button("played", t("drive.gone.played", { name, round }), confirm),
    ];
  }
  function view() {
    const table = drive.tableToPlay(entrant);
    if (table && !table.table) return fromATable(table);
    if (!drive.row(entrant)?.hall) {
      const putIn = button("confirm.primary", t("drive.put_bot_in"), confirm);
      return [h("p", null, t("drive.gone.online")), putIn];
    }
    const plain = button("confirm.primary", t("drive.no_substitute"), confirm);
    return [h("p", null, t("drive.gone.hall")), plain, newcomer()];
  }
  return { title: () => t("drive.gone.title", { name }), view };
}
