// A club's season as a spreadsheet reads it: its table, each evening, and the club's own tables.
import { csv } from "../lib/csv.js";
import { t } from "../lib/words.js";
import { dayText } from "./club-plans.js";
import { nameText } from "./seats.js";

/** @param {Wire.Season} season @param {string} locale */
export function seasonCsv({ rows, evenings, tallies, names }, locale) {
  const top = [
    ...[t("drive.place"), t("drive.name"), t("club.evenings"), t("drive.tricks")],
    ...evenings.map(({ at, title }) => [dayText(at), title].filter(Boolean).join(" ")),
    ...(tallies.length ? [t("club.played"), t("club.won")] : []),
  ];
  const lines = [...new Set([...rows, ...tallies].map(({ member }) => member))].map((id) => {
    const row = rows.find(({ member }) => member === id);
    const tally = tallies.find(({ member }) => member === id);
    return [
      ...[row?.place, nameText(names[id] ?? ""), row?.evenings, row?.total],
      ...evenings.map(({ scores }) => scores[id]),
      ...(tallies.length ? [tally?.played, tally?.won] : []),
    ];
  });
  return csv([top, ...lines], locale);
}
