// This browser's side of Web Push.
import { ROOT } from "../lib/navigate.js";

/** The page's own service worker, if it has one that can be pushed to. */
export async function pushWorker() {
  if (!("PushManager" in window)) return undefined;
  const found = await navigator.serviceWorker?.getRegistration(ROOT).catch(() => undefined);
  return found?.scope === ROOT ? found : undefined;
}

/** Nothing arrives after this, whatever the server still holds. */
export async function endSubscription() {
  await (await (await pushWorker())?.pushManager.getSubscription())?.unsubscribe();
}
