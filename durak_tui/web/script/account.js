// Joining the club, its own links, and a member's devices.

import { call, post } from "./calls.js";
import { attempt, review } from "./club.js";
import { button, byId, fill, make, words } from "./dom.js";
import { showLink } from "./lobby.js";
import { closeSheets, openSheet } from "./sheets.js";
import { remember, store, stored } from "./store.js";

/** What the member's list of devices calls this one. */
const DEVICE = [
  /iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!.*Android)/,
  /Edg|Firefox|Chrome(?!.*Edg)|Safari/,
]
  .flatMap((pattern) => navigator.userAgent.match(pattern) ?? [])
  .join(" ");
/** A game's page that sends the browser straight back has not been given its cookie. */
const BOUNCE = 3000;
/** @type {string | undefined} */
let invitation;

/** @param {{secret: string, name: string}} signed */
function signIn({ secret, name }) {
  store({ member: secret, name });
  closeSheets();
  // A browser may otherwise clear its storage when it is short of room.
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {string} code That of an invitation, of a device or of a shared game. */
async function follow(code) {
  const { kind, name, game } = await call("peek", { code });
  if (kind === "game") {
    remember("shared", String(game), code);
    return review(game);
  }
  if (stored().member) throw new Error(fill(words.signedIn, { name: stored().name }));
  if (kind === "invitation") {
    invitation = code;
    return openSheet("joining");
  }
  byId("sign-in").textContent = fill(words.signIn, { name: name ?? "" });
  byId("sign-in").onclick = () =>
    attempt(async () => signIn(await call("sign_in", { code, device: DEVICE })));
  openSheet("signing-in");
}

async function showAccount() {
  const { devices, page } = await call("devices");
  const rows = devices.map(({ id, this: here }, at) => {
    const signOut = async () => {
      await call("sign_out", { device: id });
      if (!here) return showAccount();
      store({ member: "" });
      closeSheets();
    };
    const row = make("li", "", make("bdi", "who", page[at]));
    // With none left, only the owner could let the member back in.
    if (devices.length > 1) row.append(button("button", () => attempt(signOut), words.signOut));
    return row;
  });
  byId("devices").replaceChildren(...rows);
  openSheet("account");
}

async function download() {
  const href = URL.createObjectURL(await (await post({ type: "download" })).blob());
  Object.assign(make("a", ""), { href, download: "durak-games.zip" }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/** @type {Record<string, () => Promise<unknown>>} */
const buttons = {
  "open-account": showAccount,
  "download-all": download,
  "add-device": async () => showLink("adding", (await call("add_device")).page),
  "leave-club": async () => {
    await call("leave_club");
    store({ member: "", tables: [] });
    closeSheets();
  },
};
for (const [id, work] of Object.entries(buttons))
  byId(id).addEventListener("click", () => attempt(work));

byId("member-name", HTMLInputElement).value = stored().name;
byId("enrol").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [name, submit] = [
    byId("member-name", HTMLInputElement).value.trim(),
    byId("join-club", HTMLButtonElement),
  ];
  submit.disabled = true;
  await attempt(() =>
    call("enrol", { name, device: DEVICE, code: invitation }).then(signIn, ({ message }) =>
      byId("enrol-problem").replaceChildren(message),
    ),
  );
  submit.disabled = false;
});
addEventListener(
  "club-link",
  (event) => event instanceof CustomEvent && attempt(() => follow(event.detail)),
);

const game = Number(location.hash.match(/^#game-(\d+)$/)?.[1]);
if (game) {
  history.replaceState(null, "", location.pathname);
  attempt(async () => {
    if (Date.now() - stored().reviewed < BOUNCE) throw new Error(words.needsCookies);
    await review(game);
  });
}
