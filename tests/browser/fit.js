// Finds text that overlaps, is cut, is too small or leaves the screen, cards whose rank or suit is
// hidden, and things that lie on a seat. Evaluated in the page.
async ({ code, looks }) => {
  const SMALLEST_PX = 10.9;
  const SLACK_PX = 1.5;
  const BAR = ".starting"; // it is opaque, and the page scrolls under it
  const [{ setLanguage, language }, { setPrefs }, { redraw }] = await Promise.all(
    ["lib/words.js", "lib/prefs.js", "lib/stage.js"].map((path) => pageModules[path]()),
  );
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;

  /** What shows of a box, and whether it is cut by something that can't be scrolled. */
  function clip(element, { left, right, top, bottom }) {
    let cut = false;
    for (let box = element; box && box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.clipPath !== "none") return {};
      if (style.overflowX !== "visible" && style.display !== "inline") {
        const edge = box.getBoundingClientRect();
        const beside = left < edge.left - SLACK_PX || right > edge.right + SLACK_PX;
        const beyond = top < edge.top - SLACK_PX || bottom > edge.bottom + SLACK_PX;
        const scrolls = ["auto", "scroll"].includes(style.overflowY);
        if (!box.matches(".abridged") && (beside || (beyond && !scrolls))) cut = true;
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        if (left >= right || top >= bottom) return { cut };
      }
      if (style.position === "fixed") break;
    }
    return { cut, box: { left, right, top, bottom } };
  }

  const named = (thing) => {
    const place = thing.closest("[data-place]")?.dataset.place;
    return `${place ? `${place} ` : ""}.${(thing.className.baseVal ?? thing.className).split(" ")[0] || thing.parentElement.id}`;
  };
  const shown = (scope, selector) =>
    [...scope.querySelectorAll(selector)].filter((thing) => thing.checkVisibility());

  /** Whatever is on top at a card's rank, and at its suit, must be that card. */
  function* hiddenCards(scope) {
    const OPAQUE = ".card, .chip, .cameo, .plate, .board, .tools, .prompt > *, .strip > *";
    for (const card of shown(scope, ".hand .card, .trick .card")) {
      const small = getComputedStyle(card.querySelector(".small-face")).display !== "none";
      const index = card.querySelector(small ? ".small-face .index" : ".full-face .index");
      for (const [what, mark] of [["rank", index.firstChild], ["suit", index.lastChild]]) {
        const { x, y, width, height } = mark.getBoundingClientRect();
        if (!width) yield `${named(card)} has no ${what}`;
        for (const [across, down] of [[0.2, 0.4], [0.8, 0.4], [0.5, 0.78]]) {
          const over = document.elementsFromPoint(x + width * across, y + height * down);
          if (scope !== document.body && !over.includes(card)) continue; // scrolled away
          const top = over.map((thing) => thing.closest(OPAQUE)).find(Boolean);
          if (top !== card) yield `the ${what} of ${named(card)} is under ${top ? named(top) : "nothing"}`;
        }
      }
    }
  }

  function* crowdedSeats() {
    const boxes = (selector) =>
      shown(document, selector).map((thing) => ({ thing, box: thing.getBoundingClientRect() }));
    const seats = boxes(".seat :is(.cameo, .plate)");
    const turnUp = boxes(".dealer > :is(.card, .chip)");
    const loose = boxes(":is(.felt .trick, .pile, .hand) .card, .prompt > *, .tags li, #toasts p");
    for (const { thing, box } of [...seats, ...turnUp]) {
      for (const other of [...seats, ...turnUp, ...loose]) {
        const own = thing.closest(".seat") === other.thing.closest(".seat");
        if (!own && meet(box, other.box)) yield `${named(other.thing)} lies on ${named(thing)}`;
      }
    }
    for (const { thing, box } of boxes(".seat .cameo, .dealer > *, .fan .card, .pile .card")) {
      // A turned card's box has empty corners.
      const spare = thing.matches(".fan *") ? 4 : SLACK_PX;
      if (Math.min(box.left, box.top, innerWidth - box.right) < -spare) yield `${named(thing)} leaves the screen`;
    }
  }

  function* scrolling(scope) {
    for (const body of scope.querySelectorAll(".panel-body, .interval-body")) {
      if (body.scrollWidth > body.clientWidth + 1) yield `${named(body)} scrolls sideways`;
      const menu = body.querySelector(".beyond");
      if (menu && body.scrollHeight > body.clientHeight + 1) yield "the table's menu scrolls";
    }
    for (const line of shown(scope, ".chip, .sum")) {
      const range = document.createRange();
      range.selectNodeContents(line.firstChild);
      const [first, last] = [range.getClientRects()[0], line.lastChild.getBoundingClientRect()];
      if (range.getClientRects().length > 1 && line.matches(".chip")) yield "a card's rank wraps";
      if (first && last.top >= first.bottom) yield `${named(line)} wraps`;
    }
  }

  function* faults() {
    const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    const lines = [];
    while (walker.nextNode()) {
      const { parentElement: element, data } = walker.currentNode;
      if (!data.trim() || element.closest("svg, option") || !element.checkVisibility()) continue;
      const text = JSON.stringify(data.slice(0, 24));
      const size = parseFloat(getComputedStyle(element).fontSize);
      range.selectNode(walker.currentNode);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const spare = Math.max(0, (bottom - top - size * 0.8) / 2);
        const { cut, box } = clip(element, { left, right, top: top + spare, bottom: bottom - spare });
        if (cut) yield `${text} is cut`;
        if (!box) continue;
        if (size < SMALLEST_PX) yield `${text} is ${size.toFixed(1)} px`;
        if (box.left < -SLACK_PX || box.right > innerWidth + SLACK_PX) yield `${text} leaves the screen`;
        // What passes in a few seconds is meant to lie over other things.
        if (!element.closest("#toasts, #busy, .bubble")) lines.push({ element, text, box, bar: element.closest(BAR) });
      }
    }
    const things = [...scope.querySelectorAll(".card, .cameo, .medal, .plate, .board, .tools")]
      .filter((thing) => !thing.closest(".fan, .hand"))
      .map((thing) => ({ thing, ...clip(thing.parentElement, thing.getBoundingClientRect()) }));
    for (const [n, { element, text, box, bar }] of lines.entries()) {
      for (const other of lines.slice(n + 1)) {
        if (bar !== other.bar) continue;
        if (element !== other.element && meet(box, other.box)) yield `${text} overlaps ${other.text}`;
      }
      for (const { thing, box: its } of things) {
        if (its && !thing.contains(element) && meet(box, its)) yield `${text} meets .${thing.classList[0]}`;
      }
    }
    yield* hiddenCards(scope);
    yield* scrolling(scope);
    if (scope === document.body) yield* crowdedSeats();
    if (!lines.length) yield "no text was found";
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth) yield "the page scrolls sideways";
    if (document.querySelector(".table") && page.scrollHeight > innerHeight) yield "the table scrolls";
  }

  if (code !== language()) await setLanguage(code);
  const found = [];
  for (const large of looks) {
    setPrefs({ large });
    redraw();
    await null;
    document.body.toggleAttribute("data-measured", true);
    for (const fault of new Set(faults())) found.push([fault, large ? "large" : "usual"]);
  }
  document.body.toggleAttribute("data-measured", false);
  return found;
};
