// Playing the same cards again, passing them to a friend, and saving them.
import { isSite, onDevice } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { rivalQuery, setRival } from "../../model/rival.js";
import { nameText, sideOf } from "../../model/seats.js";
import { button, noticeLine } from "../../parts/controls.js";
import { downloadPbn } from "../pbn.js";
import { sharing } from "../sharing.js";

/** @param {import("./study.js").Study} study @param {Wire.Review} review */
export function again({ origin, number, seat, home }, review) {
  const { ask, record, unsaved } = origin;
  const save = ask && !unsaved && (() => downloadPbn({ ask }, [number], record));
  const saving = save && button("deal-pbn.small", t("review.pbn"), save);
  const code = review.deal_codes[seat] ?? "";
  if (!code) return saving; // a challenge's cards are not passed on
  const rival = { name: review.seats[seat].name, took: review.score.tricks[sideOf(seat)] };
  const search = `?deal=${encodeURIComponent(code)}&${rivalQuery(rival)}`;
  function replay() {
    setRival(rival);
    origin.replay(code, search);
  }
  return [
    button("replay", t("review.replay", { seat: t(`seat.${seat}`) }), replay),
    (isSite || !onDevice) &&
      h(
        "details.passing-on",
        null,
        h("summary", null, t("review.share")),
        home.reach === "machine" && noticeLine(t("review.reach.machine")),
        home.reach === "network" && h("p.quiet", null, t("review.reach.network")),
        sharing(
          home.url + search,
          t("review.share.text", { name: nameText(rival.name), n: rival.took }),
          home.reach,
        ),
      ),
    saving,
  ];
}
