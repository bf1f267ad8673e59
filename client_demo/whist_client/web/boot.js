// Runs before the modules have arrived: dials the server, and offers a retry if they never do.
// The home page may be the browser's own copy, so it also checks that against the server's.
{
  const address = new URL("ws", document.baseURI).href.replace(/^http/, "ws");
  const { offlinePlay, noSignal } = document.documentElement.dataset;
  if (offlinePlay !== "site") window.earlySocket = new WebSocket(address);

  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (noSignal === undefined && visit && !visit.transferSize && visit.type !== "reload") {
    const version = document.currentScript?.getAttribute("src") ?? ""; // it holds the digest
    const hasKey = Boolean(location.hash); // which a reload would lose
    // The service worker has a home page for when the server is away.
    const away = location.href === document.baseURI && navigator.serviceWorker?.controller;
    fetch(document.baseURI, { cache: "no-cache" })
      .then(
        async (now) => (now.status >= 500 ? away : now.ok && !(await now.text()).includes(version)),
        () => away,
      )
      .then((outdated) => outdated && !hasKey && location.reload())
      .catch(() => {});
  }

  const offerRetry = () => {
    const notice = document.getElementById("failed");
    if (!notice) return addEventListener("DOMContentLoaded", offerRetry);
    notice.hidden = false;
    notice.querySelector("button")?.addEventListener("click", () => location.reload());
  };
  // A file's error does not bubble, so it is caught on its way down.
  const onError = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.matches("script, [data-vital]")) offerRetry();
  };
  addEventListener("error", onError, true);
}
