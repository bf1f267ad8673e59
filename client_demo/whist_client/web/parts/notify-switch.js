import { t } from "../lib/words.js";
import { canNotify, isNotified, setNotified } from "../model/notifications.js";
import { toggle } from "./controls.js";

/** The switch for being called by a notification. Where that can't work, there is none. */
export const notifySwitch = () =>
  canNotify() && toggle("notify", t("notify"), isNotified(), setNotified, t("notify.help"));
