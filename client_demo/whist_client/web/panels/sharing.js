// Getting a link to a friend, on plain HTTP too, where browsers hide the clipboard and the share sheet.
import { h } from "../lib/dom.js";
import { ROOT } from "../lib/navigate.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { qrCode } from "../parts/qr.js";

/** How the server is started so that a link reaches further. */
const COMMANDS = { network: "whist serve --host 0.0.0.0", anywhere: "whist serve --share" };

/** The table's link as the server would give it out. @param {Sitting} sitting */
export function askInvite(sitting) {
  return sitting.ask({ type: "invite", base: ROOT });
}

/** Says whether it could. If not, the text is left selected. @param {string} text @param {string} selector of the field that shows it */
export async function copyText(text, selector) {
  const shown =
    document.querySelector(`dialog[open] ${selector}`) ?? document.querySelector(selector);
  const field = /** @type {HTMLInputElement} */ (shown);
  function copySelected() {
    field.focus();
    field.setSelectionRange(0, text.length);
    return document.execCommand("copy");
  }
  return navigator.clipboard
    ? navigator.clipboard.writeText(text).then(() => true, copySelected)
    : copySelected();
}

/** @param {string} url */
export async function copyLink(url) {
  toast(t((await copyText(url, "input[name=link]")) ? "share.copied" : "share.selected"));
}

/** @param {string} url */
export function linkField(url) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const label = t("share.link");
  return h("input", { name: "link", readonly: true, value: url, "aria-label": label, onfocus });
}

/** How far a link reaches, if not everywhere, and the commands that take it further. @param {string} [reach] */
export function reachNote(reach) {
  if (reach !== "machine" && reach !== "network") return null;
  /** @param {keyof typeof COMMANDS} goal */
  function recipe(goal) {
    const [value, label] = [COMMANDS[goal], t(`reach.for.${goal}`)];
    const field = h("input", { name: `serve-${goal}`, readonly: true, value, translate: "no" });
    async function copy() {
      const copied = await copyText(value, `input[name=serve-${goal}]`);
      if (copied) toast(t("reach.copied"));
    }
    const copying = button("copy-command.small", t("reach.copy"), copy, {
      "aria-label": `${t("reach.copy")}: ${value}`,
    });
    return h("div.recipe", { key: goal }, h("label", null, label, field), copying);
  }
  const recipes = [reach === "machine" && recipe("network"), recipe("anywhere")];
  return h("div.notice.reach", { "data-reach": reach }, h("p", null, t(`reach.${reach}`)), recipes);
}

/** Every way of passing the link on that can work. @param {Pick<Wire.Invite, "url"> & Partial<Wire.Invite>} invite @param {string} text */
export function invitation({ url, reach, qr }, text) {
  return [sharing(url, text, reach), reachNote(reach), qr && reach !== "machine" && qrCode(qr)];
}

/** @param {string} url @param {string} text a sentence to go with it @param {string} [reach] */
export function sharing(url, text, reach) {
  const body = encodeURIComponent(`${text} ${url}`);
  // Closing the sheet without sending rejects, which is no fault.
  const share = () => navigator.share({ text, url }).catch(() => {});
  return [
    linkField(url),
    h(
      "div.actions",
      null,
      button("copy.primary", t("share.copy"), () => copyLink(url)),
      reach === "machine"
        ? null
        : "share" in navigator
          ? button("share", t("share.sheet"), share)
          : [
              h("a.button", { href: `sms:?&body=${body}` }, t("share.sms")),
              h("a.button", { href: `mailto:?body=${body}` }, t("share.mail")),
            ],
    ),
  ];
}
