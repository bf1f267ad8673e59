// A challenge's link, and the lines that tell of my result. They name no card and no trick.
import { h } from "../../lib/dom.js";
import { ROOT } from "../../lib/navigate.js";
import { toast } from "../../lib/notices.js";
import { openPanel, redraw } from "../../lib/stage.js";
import { percentText, t } from "../../lib/words.js";
import { challengeAddress, dayText } from "../../model/challenges.js";
import { me } from "../../model/me.js";
import { socket } from "../../net/socket.js";
import { copyText, invitation, reachNote, sharing } from "../../panels/sharing.js";
import { button, icon } from "../../parts/controls.js";

const SQUARES = 5;

export class Invitation {
  /** @type {Wire.Invite | undefined} */
  #invite;
  #asked = false;
  #following;
  #signal;

  /** @param {import("../../model/tournament.js").Following} following @param {AbortSignal} signal */
  constructor(following, signal) {
    this.#following = following;
    this.#signal = signal;
  }

  /** As a friend reaches it, once the server has said how. */
  get url() {
    if (!this.#asked) void this.#ask();
    const { code = "", challenge } = this.#following.now ?? {};
    return this.#invite?.url ?? challengeAddress(challenge?.day ? "daily" : code);
  }

  get reach() {
    return this.#invite?.reach;
  }

  async #ask() {
    this.#asked = true;
    const answer = await socket.insist({ type: "invite", base: ROOT }, this.#signal);
    if (answer.type === "invite") this.#invite = answer;
    redraw();
  }

  link() {
    const { url, reach } = this;
    return [sharing(url, t("challenge.invite.text"), reach), reachNote(reach)];
  }

  open() {
    const view = () => invitation(this.#invite ?? { url: this.url }, t("challenge.invite.text"));
    openPanel({ title: () => t("tile.challenge"), view });
  }

  /** For the table's row of tools. */
  tool() {
    const label = [icon("invite"), h("span", null, t("tool.invite"))];
    return button("invite.tool", label, () => this.open());
  }

  /** @param {Wire.Tournament} now @param {number} percent */
  share(now, percent) {
    const view = () => {
      const text = [...resultLines(now, percent), this.url].join("\n");
      const copy = async () =>
        toast(t((await copyText(text, "[name=lines]")) ? "result.copied" : "result.selected"));
      // Closing the sheet without sending rejects, which is no fault.
      const send = () => navigator.share({ text }).catch(() => {});
      const body = encodeURIComponent(text);
      const rows = text.split("\n").length + 1;
      const label = t("result.share");
      return [
        h("textarea.lines", {
          name: "lines",
          readonly: true,
          value: text,
          rows,
          "aria-label": label,
        }),
        h(
          "div.actions",
          null,
          button("copy.primary", t("result.copy"), copy),
          this.reach === "machine"
            ? null
            : "share" in navigator
              ? button("share", t("share.sheet"), send)
              : [
                  h("a.button", { href: `sms:?&body=${body}` }, t("share.sms")),
                  h("a.button", { href: `mailto:?body=${body}` }, t("share.mail")),
                ],
        ),
        h("p.quiet", null, t("result.share.safe")),
        reachNote(this.reach),
      ];
    };
    openPanel({ title: () => t("result.share"), view });
  }
}

/** @param {Wire.Tournament} now @param {number} percent */
function resultLines({ challenge }, percent) {
  const { day, results = [] } = challenge ?? {};
  const daily = me.now?.daily;
  const streak = daily && day === daily.today ? daily.streak : 0;
  const what = day ? t("daily.of", { day: dayText(day) }) : t("challenge");
  const bars = results.map((deal) => {
    const full = Math.round((deal.percent / 100) * SQUARES);
    return "🟩".repeat(full) + "⬜".repeat(SQUARES - full);
  });
  const score = [percentText(percent), streak > 1 && t("daily.streak", { n: streak })];
  return [`${t("title")} · ${what}`, score.filter(Boolean).join(" · "), ...bars];
}
