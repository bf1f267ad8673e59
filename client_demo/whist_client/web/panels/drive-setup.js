// Setting a drive up, and changing how it is played.
import { h } from "../lib/dom.js";
import { go, query } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { prefs } from "../lib/prefs.js";
import { closePanel, redraw } from "../lib/stage.js";
import { recall, store } from "../lib/storage.js";
import { language, refusal, t } from "../lib/words.js";
import { myClub, sameClub } from "../model/club.js";
import { trumpName } from "../model/games.js";
import { me } from "../model/me.js";
import { tournamentAddress } from "../model/tournament.js";
import { socket } from "../net/socket.js";
import { choice, dropDown, numbers, toggle } from "../parts/controls.js";

/** @typedef {Required<Pick<Wire.ConfigureDrive, "title" | "rounds" | "deals" | "trumps" | "pace" | "movers" | "keep_partners" | "paper_cards" | "prizes_by_card">>} Choices */

const [MOST_ROUNDS, MOST_DEALS, LONGEST_TITLE] = [40, 16, 80];
const ROTATIONS = ["H D S C", "H D S C NT", "H C D S", "H C D S NT", "S H D C", "S H D C NT"];
const PACES = /** @type {const} */ (["slow", "normal", "fast"]);
/** @type {Choices} */
const USUAL = {
  title: "",
  rounds: 12,
  deals: 1,
  trumps: ["H", "D", "S", "C"],
  pace: "normal",
  movers: "winners",
  keep_partners: false,
  paper_cards: false,
  prizes_by_card: false,
};

/** A new drive. A club plays the same way every week, so it starts from the last one's choices. */
export function panel() {
  const choices = { ...USUAL, ...recall("drive", {}) };
  const life = new AbortController();
  const here = myClub()?.organising ? myClub()?.seen : undefined;
  const clubs = here ? [here] : (me.now?.clubs ?? []).filter(({ organiser }) => organiser);
  const last = clubs.find(({ code }) => sameClub(code, recall("driveClub", "")));
  let club = (last ?? clubs[0])?.code ?? "";
  let opening = false;
  async function open() {
    if (opening) return;
    opening = true;
    store("drive", choices);
    if (club) store("driveClub", club);
    const pace = query("pace") === "instant" ? "instant" : choices.pace;
    const wishes = /** @type {Partial<Wire.OpenTournament>} */ ({ ...choices, pace });
    const name = prefs.name.trim() || null;
    const answer = await socket.insist(
      { ...wishes, type: "open_tournament", format: "drive", name, club: club || null },
      life.signal,
    );
    opening = false;
    if (answer.type === "error") toast(refusal(answer));
    else go(tournamentAddress("drive", answer.code));
  }
  const seasons = [
    ...clubs.map(({ code, title }) => [code, title]),
    ["", t("club.counts_to.none")],
  ];
  const view = () => [
    h("p.quiet", null, t("drive.about")),
    clubs.length
      ? dropDown("club", t("club.counts_to"), seasons, club, (code) => (club = code))
      : h("p.quiet", null, t("club.for_drives")),
    form(choices, null, t("drive.open"), open),
    earlier(),
  ];
  return { title: () => t("drive.new"), view, close: () => life.abort() };
}

/** @param {import("../model/drive.js").Drive} drive @returns {Panel} */
export function conditionsPanel(drive) {
  const { title, ...others } = drive.now.conditions;
  const choices = /** @type {Choices} */ ({ ...others, title: title ?? "" });
  async function save() {
    if (await drive.give({ type: "configure_drive", ...choices })) closePanel();
  }
  const view = () =>
    form(choices, drive.now.phase === "gathering" ? null : drive.now.round, t("drive.save"), save);
  return { title: () => t("drive.conditions"), view };
}

/** @param {Choices} choices @param {number | null} round the one in play, or null before the start @param {string} verb @param {() => unknown} done */
function form(choices, round, verb, done) {
  /** @param {Partial<Choices>} changes */
  function set(changes) {
    Object.assign(choices, changes);
    redraw();
  }
  const title = h("input", {
    name: "title",
    value: choices.title,
    maxlength: LONGEST_TITLE,
    autocomplete: "off",
    placeholder: t("drive"),
    oninput: (/** @type {any} */ event) => (choices.title = event.target.value),
  });
  const movers = /** @type {const} */ (["winners", "losers"]);
  const order = choices.trumps?.join(" ") ?? "";
  const rotations = [...new Set([...ROTATIONS, order])].map((each) => [
    each,
    each.split(" ").map(trumpName).join(", "),
  ]);
  const fixedOnceBegun = [
    dropDown("deals", t("drive.deals"), numbers(1, MOST_DEALS), choices.deals, (n) =>
      set({ deals: Number(n) }),
    ),
    dropDown("trumps", t("drive.trumps.order"), rotations, order, (chosen) =>
      set({ trumps: /** @type {Choices["trumps"]} */ (chosen.split(" ")) }),
    ),
  ];
  const [begun, onPaper] = [round !== null, Boolean(choices.paper_cards)];
  const ways = /** @type {const} */ (["tables", "paper"]);
  const scoring = [
    choice(
      "scoring",
      t("drive.scoring"),
      ways.map((way) => [way, t(`drive.scoring.${way}`)]),
      ways[Number(onPaper)],
      (way) => set({ paper_cards: way === "paper" }),
    ),
    h("p.quiet", null, t(`drive.scoring.${ways[Number(onPaper)]}.help`)),
  ];
  const more = [
    toggle("prizes-by-card", t("drive.prizes_by_card"), Boolean(choices.prizes_by_card), (on) =>
      set({ prizes_by_card: on }),
    ),
    !onPaper &&
      toggle("keep-partners", t("drive.keep_partners"), Boolean(choices.keep_partners), (on) =>
        set({ keep_partners: on }),
      ),
    !begun && fixedOnceBegun,
    !onPaper &&
      choice(
        "pace",
        t("drive.pace"),
        PACES.map((pace) => [pace, t(`pace.${pace}`)]),
        choices.pace ?? "",
        (pace) => set({ pace }),
      ),
  ];
  return h(
    "form.drive-setup",
    { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), done()) },
    h("label.field", null, h("span", null, t("drive.title")), title),
    dropDown("rounds", t("drive.rounds"), numbers(round || 1, MOST_ROUNDS), choices.rounds, (n) =>
      set({ rounds: Number(n) }),
    ),
    !begun && scoring,
    !onPaper &&
      choice(
        "movers",
        t("drive.movers"),
        movers.map((who) => [who, t(`drive.movers.${who}`)]),
        choices.movers ?? "",
        (who) => set({ movers: who }),
      ),
    h(
      "details",
      null,
      h("summary", { "data-action": "more" }, t("drive.more")),
      h("div", null, more),
    ),
    h("button.button.primary.big", { "data-action": "save-drive" }, verb),
  );
}

function earlier() {
  const drives = (me.now?.tournaments ?? []).filter(
    ({ format, phase, expired }) => format === "drive" && phase === "finished" && !expired,
  );
  const lines = drives.map(({ code, title, at, ended_at: end }) => {
    const day = new Date((end ?? at) * 1000).toLocaleDateString(language(), {
      dateStyle: "medium",
    });
    const href = tournamentAddress("drive", code);
    return h("li", { key: code }, h("a.button.item", { href }, `${title ?? t("drive")} · ${day}`));
  });
  return (
    lines.length > 0 && [h("h3", null, t("drive.earlier")), h("ul.earlier-drives", null, lines)]
  );
}
