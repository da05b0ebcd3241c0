// The page that a host or a server serves. With a table's code after the # it is that table.

import { byId, make, words } from "./dom.js";
import { wireLinks } from "./lobby.js";
import { wireSheets } from "./sheets.js";
import { dashed, stored } from "./store.js";
import { Visit } from "./visit.js";

const CLEAN_CODE = /^#([0-9A-HJKMNP-TV-Z]{4}-){2}[0-9A-HJKMNP-TV-Z]{4}$/;
let visiting = false;

/**
 * The server reads a link, as a terminal does. `base` is empty if the text is only a code.
 * @param {string} text
 * @returns {Promise<{base: string, code: string}>}
 */
function readLink(text) {
  return fetch("link", { method: "POST", body: text.slice(0, 1000) })
    .then((answer) => answer.json())
    .catch(() => ({ base: "", code: text.replace(/.*#/, "").trim() }));
}

function drawTables() {
  const { tables, last } = stored();
  const known = tables.length || !last ? tables : [[last, words.lastTable]];
  byId("tables").replaceChildren(
    ...known.map(([code, about]) =>
      Object.assign(make("a", "button", make("bdi", "", about)), { href: `#${dashed(code)}` }),
    ),
  );
  byId("my-tables").hidden = !known.length;
  dispatchEvent(new Event("front"));
}

async function route() {
  // A page visits one table. The first needs no reload, which would lose what is only in memory.
  if (visiting) return location.reload();
  const hash = location.hash.replace(/^#game-\d+$/, "");
  const typed = hash || (location.search.match(/%23.*/)?.[0] ?? "");
  byId("front").hidden = typed !== "";
  visiting = typed !== "";
  drawTables();
  if (!visiting) return;
  const code = CLEAN_CODE.test(typed) ? typed.slice(1) : (await readLink(typed)).code;
  history.replaceState(history.state, "", `${location.pathname}#${code}`);
  new Visit(code, drawTables);
}

wireSheets();
wireLinks();
byId("by-code").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { base, code } = await readLink(byId("code", HTMLInputElement).value);
  location.assign(`${base}#${code}`);
});
addEventListener("hashchange", route);
route();
