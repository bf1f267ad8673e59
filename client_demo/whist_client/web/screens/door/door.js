// An invite link's page. It asks one question: are you new here, or have you a seat?
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { redraw } from "../../lib/stage.js";
import { refusal, t } from "../../lib/words.js";
import { enter, openTable } from "../../model/entering.js";
import { claimsSeat } from "../../model/kept-seats.js";
import { keyTrouble, myName, myself } from "../../model/me.js";
import { tournamentAddress } from "../../model/tournament.js";
import { socket } from "../../net/socket.js";
import { linkTo } from "../../panels/everywhere.js";
import { troublePaper } from "../../panels/key-trouble.js";
import { cameo } from "../../parts/cameo.js";
import { codeEntry } from "../../parts/code-entry.js";
import { button, noticeLine } from "../../parts/controls.js";
import { languageButton } from "../../parts/language.js";
import { banner } from "../../parts/lounge.js";
import { welcome } from "./newcomer.js";
import { comingBack } from "./returning.js";

const REFRESH_MS = 2000; // so that a seat which the host frees shows up by itself
const RETURN_MS = 10_000;

/** When the door last sent me straight to my seat. If I am back so soon, that has failed. */
let returnedAt = -Infinity;

/** @param {Visit} visit @returns {Scene} */
export function screen({ code, notice }) {
  /** @type {Wire.Lobby | Wire.Error | undefined} */
  let answer;
  let timer = 0;
  const life = new AbortController();
  const firstScreen = welcome();
  void peek();

  /** The seat is named, or a `join` that comes just after I have lost it would give me another. */
  function back() {
    const seat = answer?.type === "lobby" ? answer.yours : null;
    enter({ type: "join", table: code, name: myName(), seat });
  }

  async function peek() {
    answer = await socket.insist({ type: "peek", table: code }, life.signal);
    if (answer.type === "error" && answer.code === "unknown_table") {
      // A code that was typed does not say what it is the code of.
      const found = await socket.insist({ type: "follow", tournament: code }, life.signal);
      if (found.type === "tournament") {
        return go(tournamentAddress(found.drive ? "drive" : "challenge", code), { replace: true });
      }
    }
    if (
      answer.type === "lobby" &&
      (answer.yours || answer.you_wait) &&
      performance.now() > returnedAt + RETURN_MS
    ) {
      returnedAt = performance.now();
      back();
    }
    redraw();
    const failure = answer.type === "error" ? answer.code : "";
    if (failure !== "unknown_table") timer = setTimeout(peek, (failure ? 5 : 1) * REFRESH_MS);
  }

  /** @returns {Content[]} the banner, a paper, and perhaps the table */
  function parts() {
    if (!answer) return [banner(t("title"), t("link.connecting"))];
    if (answer.type === "error") return shut(answer, code);
    if (answer.yours || answer.you_wait) {
      const paper = [noticeLine(notice), button("join.primary.big", t("door.return"), back)];
      const picture = cameo(answer.yours ? answer.seats[answer.yours] : myself());
      return [
        banner(t("title"), t(answer.yours ? "door.yours" : "door.you_wait"), picture),
        h("div.paper", null, paper),
      ];
    }
    return (claimsSeat(code) && !answer.barred ? comingBack : firstScreen)(answer, notice);
  }

  function view() {
    const [top, paper, table] = parts();
    const settings = answer?.type === "lobby" ? answer.settings : undefined;
    const links = [linkTo("home"), linkTo("rules", "plain", settings), linkTo("settings")];
    const hall = [keyTrouble() && troublePaper(), paper, table, h("div.links", null, links)];
    return h(
      "main.lounge.door",
      { "data-table": Boolean(table) },
      languageButton(),
      top,
      h("div.hall", null, hall),
    );
  }

  function close() {
    clearTimeout(timer);
    life.abort();
  }
  return { title: () => t("title"), view, close };
}

/** @param {Wire.Error} error @param {string} code */
function shut(error, code) {
  const dead = error.code === "unknown_table";
  return [
    banner(t(dead ? "door.dead" : "title"), ""),
    h(
      "div.paper",
      null,
      noticeLine(error.detail === "club" ? t("club.left.removed") : refusal(error)),
      dead && codeEntry(code),
      button("play-now.primary", t("door.new_game"), openTable),
    ),
  ];
}
