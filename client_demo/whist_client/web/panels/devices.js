// My name, my other devices, and what the server keeps of me.
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { go, ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { setPrefs } from "../lib/prefs.js";
import { closePanel, openPanel, redraw } from "../lib/stage.js";
import { store } from "../lib/storage.js";
import { known, refusal, t } from "../lib/words.js";
import { askAsMe, become, me, setAside, shareName, startAfresh } from "../model/me.js";
import { socket } from "../net/socket.js";
import { confirmFirst } from "../parts/confirm.js";
import { button, entryLine, noticeLine } from "../parts/controls.js";
import { nameField } from "../parts/lounge.js";
import { qrCode } from "../parts/qr.js";
import { adopt, keyIn } from "./adopting.js";
import { copyLink, linkField } from "./sharing.js";

export function panel() {
  /** @type {Wire.Invite | undefined} */
  let link;
  let problem = "";
  const life = new AbortController();
  void askAsMe({ type: "me" }, life.signal);

  async function reveal() {
    const answer = await socket.insist({ type: "device_link", base: ROOT }, life.signal);
    if (answer.type === "error") return toast(refusal(answer));
    link = answer;
    document.body.classList.add("prints-link");
    redraw();
  }

  /** @param {string} text */
  function paste(text) {
    const key = keyIn(text);
    problem = key ? "" : t("devices.paste.wrong");
    redraw();
    if (key) {
      go(ROOT);
      void adopt(key);
    }
    return Boolean(key);
  }

  const view = () => [
    nameField(() => shareName().then(closePanel)),
    me.refused && [h("p.notice", null, t("devices.unknown")), afreshButton()],
    me.now &&
      section("link", link ? shownLink(link) : button("show-link", t("devices.show"), reveal)),
    section("paste", [
      entryLine("device-link", t("devices.paste.label"), t("devices.paste.use"), paste),
      noticeLine(problem),
    ]),
    me.now && [
      section("key", button("new-key", t("devices.key.new"), newKey)),
      section("data", [
        button("my-data", t("devices.data.save"), download),
        button("erase", t("devices.erase"), erase),
      ]),
    ],
  ];
  function close() {
    life.abort();
    document.body.classList.remove("prints-link");
  }
  return { title: () => t("devices"), view, close };
}

/** @param {"link" | "paste" | "key" | "data"} name @param {Content} content */
function section(name, content) {
  const heading = [h("h3", null, t(`devices.${name}`)), h("p", null, t(`devices.${name}.help`))];
  return h("section.devices", { key: name, "data-part": name }, heading, content);
}

/** @param {Wire.Invite} link */
function shownLink({ url, qr, reach }) {
  const limit = known(`reach.${reach}`);
  return [
    h("p.notice", { role: "alert" }, t("devices.warning")),
    qrCode(qr),
    linkField(url),
    h("code.printed", null, url),
    limit && h("p.quiet", null, limit),
    h(
      "div.actions",
      null,
      button("copy", t("share.copy"), () => copyLink(url), { "data-focus": true }),
      button("print", t("devices.print"), () => print()),
    ),
  ];
}

function afreshButton() {
  return button("afresh", t("devices.afresh"), async () => {
    go(ROOT);
    await startAfresh();
  });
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
  const sure = confirmFirst(t("devices.erase.ask"), t("devices.erase.warning"), t("devices.erase"));
  if (!(await sure)) return;
  const answer = await socket.insist({ type: "erase" }, new AbortController().signal);
  // Asked again after a lost answer, the server no longer knows the player.
  if (answer.type === "error" && answer.reason !== "no_hello") return toast(refusal(answer));
  for (const name of ["key", "spareKeys", "seats", "record", "read", "lessons"]) store(name, null);
  setPrefs({ name: "" });
  go(ROOT);
  await startAfresh();
  toast(t("devices.erase.done"));
}
