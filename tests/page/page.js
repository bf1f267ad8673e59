// What the page's modules find round them, for Node: index.html, storage and the languages' files.
// `npm test` loads it before each test file.
import { readdirSync, readFileSync } from "node:fs";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

const WEB = new URL("../../client_demo/whist_client/web/", import.meta.url);
const read = (path) => readFileSync(new URL(path, WEB), "utf8");

GlobalRegistrator.register({ url: "http://whist.test/" });
document.body.innerHTML = read("index.html").match(/<body>(.*)<\/body>/s)[1];

globalThis.fetch = async (address) => {
  const [, language] = address.match(/words-(\w+)-/);
  const files = readdirSync(new URL(`lang/${language}`, WEB));
  // Without the marks of terms, which a reader doesn't see.
  const plain = (file) => read(`lang/${language}/${file}`).replace(/\[([^\]|]+)[^\]]*]/g, "$1");
  const words = files.map((file) => JSON.parse(plain(file)));
  return { json: async () => Object.assign({}, ...words) };
};

const { setLanguage } = await import(new URL("lib/words.js", WEB));
await setLanguage("en");
