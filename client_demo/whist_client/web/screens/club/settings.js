// What an organiser sets: the title, the season's rule, who gets in, and the link.
import { h } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { t } from "../../lib/words.js";
import { confirmFirst } from "../../parts/confirm.js";
import { button, dropDown, entryLine, numbers, toggle } from "../../parts/controls.js";
import { named } from "../../parts/papers.js";

const [MOST_EVENINGS, LONGEST_TITLE] = [100, 80];

/** @param {Club} club @returns {Panel} */
export function settingsPanel(club) {
  /** @param {Omit<Wire.ConfigureClub, "type">} changes */
  const set = (changes) => club.give({ type: "configure_club", ...changes });
  /** @param {string} title */
  function retitle(title) {
    void set({ title }).then((done) => done && toast(t("club.saved")));
    return false;
  }
  async function endSeason() {
    const number = club.seen.season_number;
    const question = t("club.end_season.question", { n: number });
    if (await confirmFirst(question, t("club.end_season.warning"), t("club.end_season")))
      await club.give({ type: "end_season", number });
  }
  async function changeLink() {
    const [question, warning] = [t("club.change_link.question"), t("club.change_link.warning")];
    const sure = await confirmFirst(question, warning, t("club.change_link"));
    if (sure && (await club.give({ type: "change_link" }))) toast(t("club.change_link.done"));
  }
  /** @param {Wire.Member} member */
  function letBack({ id, name }) {
    const admit = () => club.give({ type: "admit_member", member: id });
    const label = { "aria-label": `${t("club.let_back")}: ${name}` };
    const back = button("let-back.small", t("club.let_back"), admit, label);
    return h("li", { key: id }, h("div", null, named(name)), back);
  }
  const mounted = (/** @type {HTMLInputElement} */ field) => (field.value = club.seen.title);
  function view() {
    if (!club.organising) return h("p", null, t("club.no_tools"));
    const { best, approval, removed } = club.seen;
    const counts = [["0", t("club.best.all")], ...numbers(1, MOST_EVENINGS)];
    return [
      entryLine("title", t("club.title"), t("club.save"), retitle, {
        mounted,
        maxlength: LONGEST_TITLE,
      }),
      dropDown("best", t("club.best.label"), counts, best ?? 0, (n) =>
        set({ best: Number(n) || null }),
      ),
      toggle(
        "approval",
        t("club.approval"),
        approval,
        (on) => set({ approval: on }),
        t("club.approval.help"),
      ),
      h(
        "div.actions",
        null,
        button("end-season", t("club.end_season"), endSeason),
        button("change-link", t("club.change_link"), changeLink),
      ),
      removed.length > 0 && [
        h("h3", null, t("club.removed")),
        h("ul.club-list", null, removed.map(letBack)),
      ],
    ];
  }
  return { title: () => t("club.settings"), view };
}
