// The way back to a drive that I organise or play in, from any of my devices.
import { h } from "../../lib/dom.js";
import { go } from "../../lib/navigate.js";
import { t } from "../../lib/words.js";
import { me } from "../../model/me.js";
import { tournamentAddress } from "../../model/tournament.js";
import { button } from "../../parts/controls.js";

const SHOWN = 2;
/** Seconds for which a finished drive is still offered, for its result, from its end. */
const RESULT_FRESH = 7 * 86400;

export function news() {
  return () =>
    (me.now?.tournaments ?? [])
      .filter(isCurrent)
      .sort((one, other) => (other.ended_at ?? other.at) - (one.ended_at ?? one.at))
      .slice(0, SHOWN)
      .map(offer);
}

/** @param {Wire.MyTournament} line */
function isCurrent({ format, phase, at, ended_at: end, expired, organising, entered }) {
  const fresh = phase !== "finished" || Date.now() / 1000 - (end ?? at) < RESULT_FRESH;
  return format === "drive" && !expired && (organising || entered) && fresh;
}

/** @param {Wire.MyTournament} line */
function offer({ code, title, phase }) {
  const name = h("b", { translate: "no" }, title ?? t("drive"));
  const verb = t(phase === "finished" ? "drive.result" : "carry_on");
  const open = () => go(tournamentAddress("drive", code));
  return h(
    "div.paper.offer",
    { key: code },
    h("p", null, name, t(`drive.phase.${phase}`)),
    button("my-drive.primary", verb, open),
  );
}
