// A member's front page: their tables and games, kept fresh, and the club's standings.

/** @import { GameList, GameRow } from "./frames.js" */
import { call } from "./calls.js";
import { button, byId, fill, icon, make, named, words } from "./dom.js";
import { challenge } from "./front.js";
import { drawLink } from "./lobby.js";
import { closeSheets, openSheet } from "./sheets.js";
import { markTab } from "./signal.js";
import { dashed, recall, store, stored } from "./store.js";

const LOOK_EVERY = 30_000;
const ASK_FOR_REVIEW_EVERY = 2000;
/** @type {GameRow[]} Finished games before those of the first page. */
let earlier = [];
let drawn = "";

/**
 * Do something that asks the club, and say why if it fails.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    closeSheets();
    byId("sorry-text").textContent = error instanceof Error ? error.message : "";
    openSheet("sorry");
  }
  await refresh();
}

/**
 * Go to a game's reviewed page, once the club has made it. Closing the sheet gives up.
 * @param {number} game
 */
export async function review(game) {
  const sheet = byId("reviewing", HTMLDialogElement);
  const code = recall("shared", String(game));
  let state = await call("review", { game, code });
  if (!state.ticket) openSheet("reviewing");
  while (!state.ticket) {
    byId("reviews-ahead").textContent = state.ahead ? fill(words.ahead, { n: state.ahead }) : "";
    await new Promise((resolve) => setTimeout(resolve, ASK_FOR_REVIEW_EVERY));
    if (!sheet.open) return;
    state = await call("review", { game, code });
  }
  sheet.close();
  const page = new URL(`game/${game}`, location.href);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http.
  document.cookie = `ticket=${state.ticket}; path=${page.pathname}; max-age=600; samesite=strict`;
  store({ reviewed: Date.now() });
  location.assign(page);
}

/** @param {number} game */
async function share(game) {
  drawLink(byId("sharing"), (await call("share", { game })).page);
  byId("unshare").onclick = () => attempt(() => call("share", { game, on: false }));
  openSheet("sharing");
}

/** @param {GameRow} row */
function withdraw({ code, title, withdraw }) {
  byId("withdrawing-title").textContent = title;
  byId("withdraw").textContent = withdraw;
  byId("withdraw").onclick = () => attempt(() => call("withdraw", { code }));
  openSheet("withdrawing");
}

/** @type {(title: string, detail: string) => Node[]} */
const lines = (title, detail) => [make("bdi", "", title), make("small", "faint", detail)];

/** @param {GameRow} row */
function rowOf(row) {
  const { title, detail, code, game } = row;
  /** @type {(picture: string, label: string, act: () => void) => Element} */
  const tool = (picture, label, act) => named(button("tool", act, icon(picture)), "button", label);
  if (game) {
    const open = button("who", () => attempt(() => review(game.id)), ...lines(title, detail));
    const sharing = tool("send", words.share, () => attempt(() => share(game.id)));
    return make("li", game.shared ? "shared" : "", open, sharing);
  }
  const link = Object.assign(make("a", "who", ...lines(title, detail)), {
    href: `#${dashed(code)}`,
  });
  return make(
    "li",
    "",
    link,
    ...(row.withdraw ? [tool("close", row.withdraw, () => withdraw(row))] : []),
  );
}

/**
 * @param {GameList[]} lists
 * @param {boolean} more
 */
function drawLists(lists, more) {
  const boxes = lists.map(({ kind, title, rows }) => {
    const known = new Set(rows.map((row) => row.game?.id));
    const all =
      kind === "finished" ? [...rows, ...earlier.filter((r) => !known.has(r.game?.id))] : rows;
    const box = make(
      "section",
      `box ${kind}`,
      make("h2", "", title),
      make("ul", "rows", ...all.map(rowOf)),
    );
    const showEarlier = async () => {
      const front = await call("front", { before: all.at(-1)?.game?.id });
      earlier = [...all, ...(front.page.find((list) => list.kind === "finished")?.rows ?? [])];
      byId("lists").classList.toggle("whole", !front.more);
    };
    if (kind === "finished" && more)
      box.append(button("button more", () => attempt(showEarlier), words.earlier));
    return box;
  });
  const finished = boxes.filter((box) => box.matches(".finished"));
  byId("lists").replaceChildren(...boxes.filter((box) => !finished.includes(box)), ...finished);
}

/** Show the front page as a member's or as a guest's, and look for news unless a table is open. */
export async function refresh() {
  const atFront = !byId("front").hidden;
  const front = atFront && stored().member ? await call("front").catch(() => null) : null;
  const member = Boolean(stored().member);
  if (document.body.classList.contains("member") !== member)
    byId("planning", HTMLDetailsElement).open = !member;
  document.body.classList.toggle("member", member);
  byId("own-name", HTMLInputElement).required = !member;
  if (!atFront) return;
  byId("offline").hidden = !member || Boolean(front);
  if (member && !front) return;
  markTab(front?.tables.filter((table) => table.yours).length ?? 0);
  if (!front) return;
  store({ name: front.name });
  byId("own-name", HTMLInputElement).value = front.name;
  byId("me").replaceChildren(make("bdi", "", front.name), ` · ${front.rating}`);
  // Drawn again only when it differs, so that nothing moves under a finger for no reason.
  const latest = JSON.stringify([front.page, earlier]);
  if (latest !== drawn) drawLists(front.page, front.more);
  drawn = latest;
}

async function showStandings() {
  const { page } = await call("standings");
  const parts = page.flatMap(([title, rows]) => {
    const items = rows.map(({ name, title, detail, you }) => {
      const row = make("li", you ? "you" : "", make("div", "who", ...lines(title, detail)));
      if (!you) row.append(button("button", () => challenge(name), words.challenge));
      return row;
    });
    return [make("h3", "", title), make("ul", "rows", ...items)];
  });
  byId("standings-rows").replaceChildren(...(parts.length ? parts : [words.noStandings]));
  openSheet("standings");
}

byId("open-standings").addEventListener("click", () => attempt(showStandings));
addEventListener("front", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(refresh, LOOK_EVERY);
refresh();
