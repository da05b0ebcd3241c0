// Asking the club that this page came from, as the member that this browser is signed in as.

/** @import { ClubAnswers } from "./frames.js" */
import { words } from "./dom.js";
import { store, stored } from "./store.js";

/**
 * @param {object} ask
 * @returns {Promise<Response>} It rejects with an error whose message is for the player.
 */
export async function post(ask) {
  const [language, link] = [document.documentElement.lang, location.origin + location.pathname];
  const body = JSON.stringify({ ask, member: stored().member || undefined, language, link });
  const response = await fetch("club", { method: "POST", body }).catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 403 && response.headers.get("Content-Type")?.startsWith("text/plain"))
    throw new Error(await response.text());
  const refusal = await response?.json().catch(() => null);
  if (refusal?.reason === "signed_out") store({ member: "" });
  throw new Error(refusal?.text ?? words.unreachable);
}

/**
 * @template {keyof ClubAnswers} Type
 * @param {Type} type
 * @param {object} [keys]
 * @returns {Promise<ClubAnswers[Type]>}
 */
export async function call(type, keys) {
  return (await post({ type, ...keys })).json();
}

/** The member's tables at which it is their move. There are none while the club does not answer. */
export async function gamesToMove() {
  const front = stored().member ? await call("front").catch(() => null) : null;
  return front?.tables.filter((table) => table.yours) ?? [];
}
