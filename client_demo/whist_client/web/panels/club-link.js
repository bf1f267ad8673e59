// The way from one of a club's tables or drives back to the club.
import { go } from "../lib/navigate.js";
import { t } from "../lib/words.js";
import { clubAddress, myClub } from "../model/club.js";
import { deed } from "../parts/papers.js";

export function clubLink(look = ".plain") {
  const club = myClub();
  return club && deed(`to-club${look}`, "club", t("club.back"), () => go(clubAddress(club.code)));
}
