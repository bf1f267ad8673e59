// What has changed in a drive, in passing words.
import { speak, toast } from "../../lib/notices.js";
import { sound } from "../../lib/sound.js";
import { t } from "../../lib/words.js";
import { correctionText, roundText, speakerOf, trumpsText } from "./wording.js";

/** @param {Drive} drive @param {Wire.Tournament} before @param {boolean} onTheWall */
export function announce(drive, before, onTheWall) {
  const { now, news } = drive;
  const old = /** @type {Wire.DriveNews} */ (before.drive);
  const correction = news.corrections.at(-1);
  if (correction && JSON.stringify(correction) !== JSON.stringify(old.corrections.at(-1))) {
    toast(`${t("drive.corrected")} ${correctionText(correction)}`);
  }
  if (onTheWall) return;
  if (before.you && news.status === "removed" && !now.organising) toast(t("drive.error.removed"));
  if (now.phase === "finished") {
    if (before.phase !== "finished") speak(t("drive.phase.finished"));
  } else if (news.paused !== old.paused) {
    toast(t(news.paused ? "drive.tea.coming" : "drive.tea.over"));
  } else if (now.organising && news.next_round_in && old.playing.length) {
    if (now.conditions.pace !== "instant") toast(t("drive.next_in", { n: news.next_round_in }));
  } else if (now.round > before.round) {
    (now.organising && before.round && !drive.isPlaying ? toast : speak)(
      `${roundText(now)}. ${trumpsText(news.trumps)}`,
    );
  }
  const heard = old.talk.at(-1)?.number ?? 0;
  const company = Object.values(drive.myPlace?.table.seats ?? {});
  for (const line of drive.talk.filter(({ number }) => number > heard)) {
    // The table shows and speaks what is said at it.
    const atMyTable = line.entrant && company.includes(line.entrant) && drive.isPlaying;
    if (drive.isMine(line) || (atMyTable && document.querySelector(".table"))) continue;
    sound("chat");
    (document.querySelector(".talk") ? speak : toast)(`${speakerOf(line)}: ${line.text}`);
  }
}
