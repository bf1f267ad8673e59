// My name, my other devices, and what the server keeps of me.
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { addressIsPassing, ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { closePanel, openPanel, redraw } from "../lib/stage.js";
import { store } from "../lib/storage.js";
import { refusal, t } from "../lib/words.js";
import { askAsMe, become, forgetMe, keyTrouble, me, setAside, shareName } from "../model/me.js";
import { GUEST, shortened } from "../model/seats.js";
import { OFFLINE, socket } from "../net/socket.js";
import { confirmFirst } from "../parts/confirm.js";
import { button } from "../parts/controls.js";
import { nameField } from "../parts/lounge.js";
import { qrCode } from "../parts/qr.js";
import { adoptHere, earlierPlayers, linkEntry } from "./adopting.js";
import { troubleLines } from "./key-trouble.js";
import { copyLink, linkField, reachNote } from "./sharing.js";

export function panel() {
  /** @type {Wire.Invite | undefined} */
  let link;
  const life = new AbortController();
  void askAsMe({ type: "me" }, life.signal);

  async function reveal() {
    const answer = await socket.insist({ type: "device_link", base: ROOT }, life.signal);
    if (answer.type === "error") return toast(refusal(answer));
    link = answer;
    if (addressIsPassing) store("linkSeen", true);
    document.body.classList.add("prints-link");
    redraw();
  }

  const usual = () => [
    nameField(() => shareName().then(closePanel)),
    me.now &&
      section("link", link ? shownLink(link) : button("show-link", t("devices.show"), reveal)),
    section("paste", linkEntry()),
    earlier(),
    me.now && [
      section("key", button("new-key", t("devices.key.new"), newKey)),
      section("data", [
        button("my-data", t("devices.data.save"), download),
        button("erase", t("devices.erase"), erase),
      ]),
    ],
  ];
  // Without its key this browser can't erase the player, and must not seem to.
  const view = () => (keyTrouble() ? [troubleLines(), earlier()] : usual());
  function close() {
    life.abort();
    document.body.classList.remove("prints-link");
  }
  return { title: () => t("devices"), view, close };
}

/** @param {"link" | "paste" | "earlier" | "key" | "data"} name @param {Content} content */
function section(name, content) {
  const heading = [h("h3", null, t(`devices.${name}`)), h("p", null, t(`devices.${name}.help`))];
  return h("section.devices", { key: name, "data-part": name }, heading, content);
}

/** @param {Wire.Invite} link */
function shownLink({ url, qr, reach }) {
  return [
    h("p.notice", { role: "alert" }, t("devices.warning")),
    reach !== "machine" && qrCode(qr),
    linkField(url),
    h("code.printed", null, url),
    reachNote(reach),
    addressIsPassing && h("p", null, t("devices.passing.help")),
    h(
      "div.actions",
      null,
      button("copy", t("share.copy"), () => copyLink(url), { "data-focus": true }),
      button("print", t("devices.print"), () => print()),
    ),
  ];
}

function earlier() {
  const buttons = earlierPlayers().map(({ key, name, deals }) => {
    const label = t("devices.earlier.back", { name: shortened(name ?? GUEST), n: deals });
    return button("earlier-player", label, () => adoptHere(key), { key });
  });
  return buttons.length > 0 && section("earlier", buttons);
}

async function newKey() {
  const sure = confirmFirst(t("devices.key.ask"), t("devices.key.warning"), t("devices.key.new"));
  if (!(await sure) || !me.now) return;
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  const secret = btoa(String.fromCharCode(...bytes))
    .replace(/\+/g, "-")
    .replace(/\//g, "_");
  setAside(me.now.key.slice(0, 16) + secret); // in case the answer is lost on its way
  const answer = await socket.ask({ type: "new_key", secret });
  if (answer.type === "error") return toast(refusal(answer));
  become(answer);
  openPanel(panel());
  toast(t("devices.key.done"));
}

async function download() {
  const answer = await socket.insist({ type: "my_data" }, new AbortController().signal);
  if (answer.type === "error") return toast(refusal(answer));
  saveFile("whist-player.json", answer.text, "application/json");
}

async function erase() {
  const key = me.now?.key;
  const sure = confirmFirst(t("devices.erase.ask"), t("devices.erase.warning"), t("devices.erase"));
  if (!(await sure)) return;
  await askAsMe({ type: "me" });
  // It is sent once only: after a lost connection this browser may be another player.
  if (!key || me.now?.key !== key || keyTrouble()) return toast(t("devices.erase.refused"));
  const answer = await socket.ask({ type: "erase" });
  if (answer === OFFLINE) return toast(t("devices.erase.unsure"));
  if (answer.type === "error") return toast(`${t("devices.erase.refused")} ${refusal(answer)}`);
  await forgetMe("", true);
  toast(t("devices.erase.done"));
}
