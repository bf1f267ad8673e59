// My record, as the server keeps it.
import { isSite, onDevice } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { go, ROOT } from "../../lib/navigate.js";
import { loadPanel, redraw } from "../../lib/stage.js";
import { language, refusal, t } from "../../lib/words.js";
import { openTable } from "../../model/entering.js";
import { askAsMe, me, myName, myself } from "../../model/me.js";
import { isolated, levelOptions } from "../../model/seats.js";
import { socket } from "../../net/socket.js";
import { linkTo } from "../../panels/everywhere.js";
import { cameo } from "../../parts/cameo.js";
import { button, iconButton, noticeLine } from "../../parts/controls.js";
import { grid } from "../../parts/grid.js";
import { luck } from "./luck.js";
import { overPar } from "./over-par.js";
import { recentDeals, resumeReview, run } from "./recent.js";
import { standing } from "./standing.js";
import { tournaments } from "./tournaments.js";

/** @returns {Scene} */
export function screen() {
  /** @type {Wire.MyRecord | Wire.Error | undefined} */
  let answer;
  const life = new AbortController();
  const myTournaments = tournaments();
  const myDeals = recentDeals();
  const myStanding = standing(life.signal);
  void askAsMe({ type: "me" }, life.signal);
  void socket.insist({ type: "record" }, life.signal).then((found) => {
    answer = found;
    if (found.type === "record") resumeReview(found.recent);
    redraw();
  });

  function papers() {
    if (!answer) return h("p.paper", null, t("loading"));
    if (answer.type === "error") return h("div.paper", null, noticeLine(refusal(answer)));
    const empty = [
      h("p", { "data-show": "deals" }, t("record.empty")),
      button("play-now.primary", t("play_now"), openTable),
    ];
    const columns = [
      [
        !answer.deals && h("div.paper", null, empty),
        onDevice && !isSite && h("p.paper", null, t("record.this_device")),
        !onDevice && myStanding(answer),
        results(answer),
        results(answer, true),
        overPar(answer),
        luck(answer.luck),
      ],
      [myTournaments(), myDeals(answer.recent)].flat(),
    ];
    return columns.map((parts) => parts.some(Boolean) && h("div.hall", null, parts));
  }

  const view = () =>
    h(
      "main.lounge.record",
      null,
      heading(answer?.type === "record" ? answer : undefined),
      h("div.record-papers", null, papers()),
      h("div.links", null, linkTo("devices"), linkTo("settings")),
    );
  return { title: () => `${t("record")} · ${t("title")}`, view, close: () => life.abort() };
}

/** @param {Wire.MyRecord} [record] */
function heading(record) {
  const picture = cameo(myself());
  const label = { "aria-label": t("profile"), title: t("profile") };
  const change = () => loadPanel(import("../../panels/profile.js"));
  return h(
    "header.record-head",
    null,
    h(
      "div.record-owner",
      { "data-team": "ours" },
      button("profile.plain", picture, change, label),
      h(
        "div",
        null,
        h("h1", { tabindex: -1 }, t("record")),
        h("p", { translate: "no" }, isolated(myName())),
      ),
      iconButton("home", t("home"), () => go(ROOT)),
    ),
    record && record.deals > 0 && medals(record),
  );
}

/** @param {Wire.MyRecord} record */
function medals({ deals, results }) {
  /** @param {"games" | "rubbers"} kind */
  const won = (kind) =>
    Object.values(results).reduce((sum, each) => sum + (each?.[kind].won ?? 0), 0);
  const figures = /** @type {const} */ ([
    ["deals", deals],
    ["games", won("games")],
    ["rubbers", won("rubbers")],
    ["streak", me.now?.daily?.best_streak ?? 0],
  ]);
  const medal = (/** @type {(typeof figures)[number]} */ [kind, n]) => {
    const figure = n.toLocaleString(language());
    const disc = h("b", { vars: { digits: Math.max(3, figure.length) } }, figure);
    return h("li", { "data-show": kind }, disc, " ", t(`record.count.${kind}`, { n }));
  };
  const shown = figures.filter(([kind, n]) => kind !== "streak" || n > 1);
  return h("ul.record-medals", null, shown.map(medal));
}

/** @param {Wire.MyRecord} record */
function results({ results, on_device = {}, recent }, ofDevice = false) {
  const all = ofDevice ? on_device : results;
  const outOf = (/** @type {Wire.Tally} */ { won = 0, played = 0 }) =>
    h("td", null, played ? `${won}/${played}` : "–");
  const rows = [...levelOptions(), ["people", t("record.people")]].flatMap(([against, name]) => {
    const row = all[against];
    if (!row) return [];
    const figures = [row.deals, row.games, row.rubbers].map(outOf);
    return [h("tr", { "data-against": against }, h("th", { scope: "row" }, name), figures)];
  });
  const heads = [t("record.against"), t("record.deals"), t("record.games"), t("record.rubbers")];
  return (
    rows.length > 0 &&
    h(
      "section.paper",
      ofDevice ? { key: "on-device", "data-show": "on-device" } : { key: "results" },
      h("h2", null, t(ofDevice ? "record.on_device.title" : "record.results")),
      ofDevice && h("p.quiet", null, t("record.on_device.help")),
      run(recent.filter((deal) => Boolean(deal.on_device) === ofDevice)),
      h("div.tallies", null, grid(t("record.caption"), heads, rows)),
    )
  );
}
