// The page for a television or a projector. Nobody touches it, so what doesn't fit takes turns.
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/stage.js";
import { figure, listOf, t } from "../../lib/words.js";
import { nameText } from "../../model/seats.js";
import { button, icon } from "../../parts/controls.js";
import { inFours } from "../../parts/lounge.js";
import { qrCode } from "../../parts/qr.js";
import { medal, prizes, trumpsSign } from "./pieces.js";
import { bySide, conditionsText, roundText, trumpsIn, trumpsText, waitText } from "./wording.js";

const TURN_MS = 10_000;
const [TABLES_A_PAGE, NAMES_A_PAGE, LEADERS, SHARERS] = [6, 30, 8, 2];

/** @param {Drive} drive @param {AbortSignal} signal @returns {() => Content} */
export function hallScreen(drive, signal) {
  let [turn, held, showing, clock] = [0, false, "", 0];
  /** Whatever is new begins on its first page, for a whole turn. */
  function firstPage() {
    turn = 0;
    clearInterval(clock);
    clock = setInterval(() => held || ((turn += 1), redraw()), TURN_MS);
  }
  signal.addEventListener("abort", () => clearInterval(clock));

  /** The page whose turn it is, and a button that holds it. @type {Paging} */
  function paged(items, most) {
    const pages = Math.ceil(items.length / most) || 1;
    const [page, size] = [turn % pages, Math.ceil(items.length / pages)];
    const hold = () => ((held = !held), redraw());
    const label = t(held ? "drive.page.held" : "drive.page", { n: page + 1, pages });
    const props = { "aria-pressed": String(held), title: t("drive.page.hold") };
    return [
      items.slice(page * size, (page + 1) * size),
      pages > 1 && button("hold.plain", label, hold, props),
    ];
  }

  return () => {
    const { now, news } = drive;
    if (showing !== (showing = `${now.phase} ${now.round}`)) firstPage();
    const playing = now.phase === "playing" && !now.conditions.paper_cards;
    const heading = playing ? roundText(now) : drive.title;
    const under = playing
      ? drive.title
      : now.phase === "finished"
        ? t("drive.result")
        : conditionsText(now.conditions);
    return h(
      "main.wall",
      { "data-phase": now.phase },
      h(
        "header",
        null,
        h("div", null, h("h1.abridged", { tabindex: -1 }, heading), h("p.abridged", null, under)),
        playing && trumpsSign(news.trumps),
      ),
      { gathering, playing: playing ? inPlay : onPaper, finished }[now.phase](drive, paged),
    );
  };
}

/** @typedef {<Item>(items: Item[], most: number) => [Item[], Content]} Paging */

/** A long name is set smaller, and is never cut. @param {string} name */
const wholeName = (name) =>
  h("bdi.whole-name", { translate: "no", vars: { letters: name.length } }, nameText(name));

/** @param {Drive} drive @param {Paging} paged */
function gathering(drive, paged) {
  const { invite, now } = drive;
  const [people, pager] = paged(drive.people, NAMES_A_PAGE);
  const names = people.map(({ id, name }) => h("li", { key: id }, wholeName(name)));
  return [
    h(
      "section.wall-main",
      null,
      h("h2", null, t("drive.n_entered", { n: now.players })),
      h("ul.arrivals", null, names),
    ),
    // A link to the laptop itself would lead nobody anywhere.
    invite?.reach !== "machine" &&
      h(
        "section.wall-side",
        null,
        h("h2", null, t(now.conditions.paper_cards ? "drive.scan.follow" : "drive.scan")),
        invite && qrCode(invite.qr),
        h("p.code", { translate: "no" }, inFours(now.code)),
      ),
    h("footer", null, h("p", null, t("drive.phase.gathering")), pager),
  ];
}

/** @param {Drive} drive @param {Paging} paged */
function inPlay(drive, paged) {
  const { now, news } = drive;
  const inHall = now.tables.filter(({ table }) => !table);
  // The hall isn't kept waiting through pages of online tables.
  const shown = inHall.length && now.tables.length > TABLES_A_PAGE ? inHall : now.tables;
  const [tables, pager] = paged(shown, TABLES_A_PAGE);
  const out = news.sitting_out.map((id) => drive.nameOf(id));
  const tea = news.paused && !news.playing.length;
  return [
    h(
      "section.wall-main",
      { "aria-label": t("drive.tables") },
      tea
        ? h("p.tea", null, icon("tea"), t("drive.tea"))
        : h(
            "ul.wall-tables",
            { vars: { rows: tables.length } },
            tables.map((table) => tableRow(drive, table)),
          ),
    ),
    leaders(drive, t("drive.leaders")),
    h(
      "footer",
      null,
      out.length > 0 &&
        !tea &&
        h("p", null, h("b", null, t("drive.sitting_out", { names: listOf(out) }))),
      h("p", null, waitText(drive)),
      !tea && pager,
    ),
  ];
}

/** The hall moves by itself, so all that it needs is each round's trumps. @param {Drive} drive */
function onPaper({ now: { conditions } }) {
  const rounds = Array.from({ length: conditions.rounds }, (_, index) => {
    const trumps = trumpsIn(conditions, index + 1);
    const props = { key: index, "aria-label": `${index + 1}. ${trumpsText(trumps)}` };
    return h("li", props, h("b", null, index + 1), trumps.map(medal));
  });
  const scale = Math.min(
    1.7,
    Math.max(0.7, 11 / Math.sqrt(rounds.length * (1 + conditions.deals))),
  );
  return h(
    "section.wall-main.wall-wide",
    null,
    h("h2", null, t("drive.trumps.order")),
    h("ul.wall-trumps", { vars: { deals: conditions.deals, scale } }, rounds),
  );
}

/** @param {Drive} drive @param {Wire.DriveTable} table */
function tableRow(drive, { number, seats, tricks, table }) {
  const taken = tricks.length === drive.now.conditions.deals && bySide(tricks);
  /** @param {Side} side @param {Seat[]} chairs */
  const pair = (side, chairs) =>
    h(
      "div.pair",
      null,
      chairs.map((seat) =>
        h(
          "span",
          null,
          h("small", null, t(`drive.seat.${seat}`)),
          " ",
          wholeName(drive.nameOf(seats[seat])),
          " ",
        ),
      ),
      taken && h("b", null, taken[side]),
    );
  return h(
    "li",
    { key: number, "data-table": number },
    h(
      "h2",
      { "aria-label": t("drive.table", { n: number }) },
      number,
      table && h("small", null, t("drive.online")),
    ),
    pair("NS", ["N", "S"]),
    pair("EW", ["E", "W"]),
  );
}

/** @param {Drive} drive @param {string} heading @param {Wire.Standing[]} [rows] */
function leaders(drive, heading, rows = drive.people.slice(0, LEADERS)) {
  const lines = rows
    .filter(({ tricks }) => tricks > 0 || drive.now.phase === "finished")
    .map(({ id, place, name, tricks }) =>
      h(
        "li",
        { key: id },
        h("span", null, place),
        " ",
        wholeName(name),
        " ",
        h("b", null, figure(tricks)),
      ),
    );
  return h(
    "section.wall-side",
    null,
    h("h2", null, heading),
    lines.length ? h("ul.leaders", null, lines) : h("p", null, t("drive.no_scores")),
  );
}

/** @param {Drive} drive @param {Paging} paged */
function finished(drive, paged) {
  const [rows, pager] = paged(
    drive.people.filter(({ place }) => place),
    LEADERS,
  );
  return [
    h("section.wall-main", { "aria-label": t("drive.prizes") }, prizes(drive, SHARERS)),
    leaders(drive, t("drive.places"), rows),
    h("footer", null, h("p", null, t("drive.thanks")), pager),
  ];
}
