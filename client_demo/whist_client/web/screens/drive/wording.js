// A drive's facts as sentences, so that every screen says them alike.
import { figure, listOf, t } from "../../lib/words.js";
import { trumpName } from "../../model/games.js";
import { nameText } from "../../model/seats.js";

const TRICKS = 13;
const MOST_TABLES_NAMED = 8;

/** @param {number[]} tricks North-South's, in each deal */
export function bySide(tricks) {
  const NS = tricks.reduce((sum, each) => sum + each, 0);
  return { NS, EW: TRICKS * tricks.length - NS };
}

/** @param {Wire.Tournament} now */
export function roundText({ round, conditions }) {
  return t("drive.round_of", { n: round, rounds: conditions.rounds });
}

/** For each deal of a round. @param {Wire.Conditions} conditions @param {number} round */
export const trumpsIn = ({ deals, trumps }, round) =>
  Array.from({ length: deals }, (_, deal) => trumps[((round - 1) * deals + deal) % trumps.length]);

/** @param {string[]} trumps */
export function trumpsText(trumps) {
  if (trumps.length > 1) return t("trumps.in_turn", { trumps: trumps.map(trumpName).join(", ") });
  return trumps[0] === "NT"
    ? t("drive.no_trumps")
    : t("drive.trumps", { suit: trumpName(trumps[0]) });
}

/** @param {Wire.Conditions} conditions */
export function conditionsText({ rounds, deals, movers, keep_partners, paper_cards }) {
  return [
    t("drive.n_rounds", { n: rounds }),
    deals > 1 && t("drive.n_deals", { n: deals }),
    paper_cards && t("drive.on_paper"),
    !paper_cards && t(movers === "losers" ? "drive.losers_move" : "drive.winners_move"),
    !paper_cards && keep_partners && t("drive.partners_kept"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What the drive is waiting for. @param {Drive} drive */
export function waitText({ now, news, secondsToNextRound }) {
  const { playing, paused } = news;
  if (!playing.length) {
    if (now.round >= now.conditions.rounds && news.missing?.length) return t("drive.wait.missing");
    if (news.too_few) return t("drive.too_few");
    if (paused) return t("drive.tea.now");
    return secondsToNextRound ? t("drive.next_in", { n: secondsToNextRound }) : t("drive.next_now");
  }
  const still =
    playing.length > MOST_TABLES_NAMED
      ? t("drive.playing.count", { n: playing.length, tables: news.tables })
      : t("drive.playing", { n: playing.length, numbers: listOf(playing.map(String)) });
  return paused ? `${still} ${t("drive.tea.coming")}` : still;
}

/** @param {Wire.Correction} correction */
export function correctionText({ round, number, before, after, names: [one, , other] }) {
  const pair = t("drive.pair", { one: nameText(one), other: nameText(other) });
  const [was, is] = [before, after].map((tricks) => tricks.join(" + "));
  return t(after.length ? "drive.correction" : "drive.cleared", { round, number, pair, was, is });
}

/** @param {Wire.DriveRemark} line */
export function speakerOf({ name, organiser }) {
  if (!name) return t("drive.organiser");
  return organiser ? t("drive.organiser.named", { name }) : nameText(name);
}

/** Whether the paper cards add up. @param {Drive} drive */
export function sumText({ now, news: { paper } }) {
  if (!paper) return "";
  if (paper.missing)
    return t(now.conditions.prizes_by_card ? "drive.sum.unmarked" : "drive.sum.missing", {
      n: paper.missing,
    });
  const [typed, expected] = [paper.typed, paper.expected].map(figure);
  const over = paper.typed - paper.expected;
  const key = !over ? "drive.sum.right" : over > 0 ? "drive.sum.over" : "drive.sum.under";
  return t(key, { typed, expected, by: figure(Math.abs(over)) });
}
