// The service worker's part in being called. The server has worded each message.

/** @type {any} */
const worker = self;

/** Every push is shown, or Safari would end the subscription. */
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, lang, path } = event.data.json();
  const { scope } = worker.registration;
  const options = { body, lang, tag: path, renotify: true, icon: `${scope}static/icon.png` };
  event.waitUntil(worker.registration.showNotification(title, { ...options, data: scope + path }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

/** @param {string} address */
async function open(address) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find(({ url }) => url.split(/[?#]/)[0] === address);
  await (there ? there.focus() : worker.clients.openWindow(address));
}

export {};
