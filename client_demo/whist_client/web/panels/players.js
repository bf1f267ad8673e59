// The players and the house rules: for all to see, and for whoever may to change.
import { onDevice } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { gameOf, rulesLine } from "../model/games.js";
import { isAbsent, levelOptions, nameAt, SEATS, standing, waiterName } from "../model/seats.js";
import { cameo } from "../parts/cameo.js";
import { confirmFirst } from "../parts/confirm.js";
import { button, choice, toggle } from "../parts/controls.js";
import { chairButton, seatMap } from "../parts/seat-map.js";

/** @param {Sitting} sitting */
export function panel(sitting) {
  const chair = (/** @type {Seat} */ seat) => [moving(sitting, seat), removing(sitting, seat)];
  const view = () => [
    seatMap(sitting.table, sitting.seat, chair),
    waiters(sitting),
    shuttingOut(sitting),
    houseRules(sitting),
  ];
  return { title: () => t("players"), view };
}

/** @param {Sitting} sitting @param {Seat} seat */
function removing(sitting, seat) {
  if (!sitting.may.remove.includes(seat)) return;
  return chairButton("remove", t("remove"), seat, () => remove(sitting, seat));
}

/** @param {Sitting} sitting */
function waiters(sitting) {
  const { table, may, seat } = sitting;
  const lines = (table.waiting ?? []).map((waiter) => {
    const [person, name] = [waiter.person.id, waiterName(waiter)];
    async function sendAway() {
      const sure = await confirmFirst(
        t("remove.question", { name }),
        t("waiting.remove"),
        t("remove"),
      );
      if (sure && seat) sitting.send({ type: "remove", seat, person });
    }
    const words = h("span", null, name, " ", h("small", null, standing(waiter.player)));
    return h(
      "li",
      { key: person, "data-here": !isAbsent(waiter.player) },
      h("div", null, cameo(waiter.player), words),
      may.remove_waiting?.includes(person) &&
        button("remove-waiter.small", t("remove"), sendAway, {
          "aria-label": `${t("remove")}: ${name}`,
        }),
    );
  });
  return (
    lines.length > 0 && [
      h("h3", null, t("waiting.title")),
      h("ul.club-list", null, lines),
      h("p.quiet", null, t("waiting.rule")),
    ]
  );
}

/** @param {Sitting} sitting */
function shuttingOut(sitting) {
  const { seat, may } = sitting;
  if (!seat || !may.shut_out) return;
  const shutOut = () => sitting.send({ type: "let_in", seat, agree: false });
  return [h("p.notice", null, t("shut_out.help")), button("shut-out", t("shut_out"), shutOut)];
}

/** Asks first, since a bot takes the seat for good. @param {Sitting} sitting @param {Seat} seat */
export async function remove(sitting, seat) {
  const { seats, people } = sitting.table;
  const person = people?.[seat]?.id; // who may change chairs while the question is open
  const fill = { name: nameAt(seats, seat) };
  const sure = await (isAbsent(seats[seat])
    ? confirmFirst(t("free.question", fill), t("free.warning"), t("free_seat"))
    : confirmFirst(t("remove.question", fill), t("remove.warning"), t("remove")));
  if (sure) sitting.send({ type: "remove", seat, person });
}

/** The host can seat anybody anywhere before a rubber. @param {Sitting} sitting @param {Seat} mover */
function moving(sitting, mover) {
  const { table, may } = sitting;
  const free = may.change_seat[mover] ?? [];
  if (!free.length || table.seats[mover].kind === "bot") return;
  const options = SEATS.filter((seat) => seat === mover || free.includes(seat)).map((seat) =>
    h("option", { key: seat, value: seat }, t(`seat.${seat}`)),
  );
  const props = {
    value: mover,
    "aria-label": t("move", { name: nameAt(table.seats, mover) }),
    onchange: (/** @type {any} */ event) =>
      sitting.send({ type: "change_seat", mover, seat: event.target.value }),
  };
  return h("select", props, options);
}

/** @param {Sitting} sitting */
function houseRules(sitting) {
  const { table, may, isHost } = sitting;
  const { settings } = table;
  const { listed = false } = settings;
  /** @param {keyof Wire.Settings} name */
  const setter = (name) =>
    may.configure.includes(name)
      ? (/** @type {unknown} */ value) => sitting.send({ type: "configure", [name]: value })
      : null;
  const switches = /** @type {const} */ (["locked", "wait_for_absent", "hints"]).map((name) =>
    toggle(name, t(`house.${name}`), settings[name], setter(name), t(`house.${name}.help`)),
  );
  return [
    h("p", null, rulesLine(settings)),
    !isHost && h("p.quiet", null, t("house.hosts")),
    (listed || setter("listed")) &&
      toggle("listed", t("listed"), listed, setter("listed"), t("listed.help")),
    !onDevice && switches,
    !onDevice &&
      toggle("watchers", t("house.watchers"), settings.watchers ?? true, setter("watchers")),
    gameOf(settings) !== "tricks" &&
      toggle(
        "honours",
        t("count_honours"),
        settings.honours,
        setter("honours"),
        t("house.honours.help"),
      ),
    choice("table-level", t("opponents"), levelOptions(), settings.level, setter("level")),
    choice(
      "table-partner",
      t("partner_level"),
      levelOptions(),
      settings.partner ?? "normal",
      setter("partner"),
    ),
  ];
}
