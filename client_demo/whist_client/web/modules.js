// The modules that the browser tests and scripts/preview.py reach into, since a bundle hides them.
import * as dom from "./lib/dom.js";
import * as prefs from "./lib/prefs.js";
import * as stage from "./lib/stage.js";
import * as words from "./lib/words.js";
import * as socket from "./net/socket.js";
import * as cameo from "./parts/cameo.js";
import * as face from "./parts/cards/face.js";

window.pageModules = {
  "lib/dom.js": () => dom,
  "lib/prefs.js": () => prefs,
  "lib/stage.js": () => stage,
  "lib/words.js": () => words,
  "net/socket.js": () => socket,
  "parts/cameo.js": () => cameo,
  "parts/cards/face.js": () => face,
  "lib/sound.js": () => import("./lib/sound.js"),
  "panels/review/review.js": () => import("./panels/review/review.js"),
};
