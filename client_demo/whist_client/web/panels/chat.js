// What has been said at the table, and who has come and gone.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/stage.js";
import { known, t } from "../lib/words.js";
import { nameAt, people, SEATS, shortened, waiterName } from "../model/seats.js";
import { button } from "../parts/controls.js";

const PHRASES = /** @type {const} */ ([
  "hello",
  "well_played",
  "thanks",
  "sorry",
  "moment",
  "again",
]);
const LONGEST = 300;

/** @param {Sitting} sitting */
export function chat(sitting) {
  const { table, talk } = sitting;
  talk.markRead();
  const lines = [
    talk.heard.map((remark) => line(remark, table)),
    talk.sending &&
      h("li.quiet.sending", null, t("chat.sending"), " ", h("bdi", null, talk.sending.text)),
  ];
  return h(
    "div.chat",
    null,
    h(
      "div.talk",
      { tabindex: 0, role: "group", "aria-label": t("chat.log") },
      h("ul", null, lines),
    ),
    sitting.seat || sitting.waits
      ? speaking(talk, PHRASES, t("chat.field"))
      : h("p.quiet", null, t("chat.watchers")),
    muting(sitting),
  );
}

/**
 * Ready phrases, and a field for one's own words.
 * @param {{ draft: string, say(text: string): unknown }} talk
 * @param {ReadonlyArray<(typeof PHRASES)[number]>} phrases
 * @param {string} label
 */
export function speaking(talk, phrases, label) {
  /** @param {string} text */
  function say(text) {
    if (text.trim()) talk.say(text);
    redraw();
  }
  const buttons = phrases
    .map((key) => t(`phrase.${key}`))
    .map((text) => button("phrase.small", text, () => say(text), { key: text }));
  const field = h("input", {
    name: "chat",
    value: talk.draft,
    maxlength: LONGEST,
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
    oninput: (/** @type {any} */ event) => (talk.draft = event.target.value),
  });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), say(talk.draft));
  return [
    h("div.phrases", null, buttons),
    h("form.entry", { onsubmit }, field, h("button.button", null, t("chat.send"))),
  ];
}

/** A button for each other person who has said something, or is muted. @param {Sitting} sitting */
function muting({ table, talk, person: me }) {
  const others = [
    ...people(table.seats).map((seat) => ({
      person: table.people?.[seat],
      name: nameAt(table.seats, seat),
    })),
    ...(table.waiting ?? []).map((waiter) => ({ person: waiter.person, name: waiterName(waiter) })),
  ];
  const buttons = others.flatMap(({ person, name }) => {
    const spoke = talk.all.some((line) => line.kind === "chat" && line.person?.id === person?.id);
    const muted = talk.hasMuted(person);
    if (!person || person.id === me || !(spoke || muted)) return [];
    const flip = () => (talk.setMuted(person, !muted), redraw());
    return button("mute.small", t(muted ? "chat.unmute" : "chat.mute", { name }), flip, {
      key: person.id,
    });
  });
  return buttons.length > 0 && h("div.phrases.mutes", { key: "mutes" }, buttons);
}

/** @param {Sitting["talk"]["all"][number]} remark @param {Wire.Snapshot} table */
function line({ seq, seat, name: given, kind, text, person }, { seats, people: seated }) {
  // Its author may have another seat or name by now, or have gone.
  const now = SEATS.find((each) => person && seated?.[each]?.id === person.id);
  const name = now ? nameAt(seats, now) : shortened(given);
  if (kind === "chat")
    return h("li", { key: seq }, h("b", { translate: "no" }, name), " ", h("bdi", null, text));
  const news = seat && known(`news.${kind}`, { name, seat: t(`seat.${seat}`) });
  return news && h("li.quiet", { key: seq }, news);
}

/** @param {Sitting} sitting */
export const panel = (sitting) => ({ title: () => t("tool.chat"), view: () => chat(sitting) });
