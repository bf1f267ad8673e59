// Starts the page, and shows whatever the address bar names.
import { addressedTable, query, ROOT } from "./core/address.js";
import { applyLooks, keptSeat, prefs } from "./core/memory.js";
import { loadLanguage } from "./core/words.js";
import { showHome } from "./screens/home.js";
import { enter, openTable, showDoor, stopEntering } from "./table/entering.js";

function route() {
  stopEntering();
  const table = addressedTable();
  const token = table && keptSeat(table)?.token;
  const dealCode = query("deal");
  if (table && token) return enter({ type: "resume", table, token });
  if (table) return showDoor(table);
  showHome();
  if (dealCode !== null) openTable({ deal_code: dealCode });
}

// The address bar's path will change, and relative links must not move with it.
document.querySelector("base")?.setAttribute("href", ROOT);
applyLooks();
void loadLanguage([query("lang"), prefs.language, ...navigator.languages]).then(() => {
  addEventListener("popstate", route);
  route();
});
