// The cards that have gone by: the discard, and those known to be in other hands.

/** @import { LiveUpdate } from "./frames.js" */
import { face } from "./cards.js";
import { byId, make, words } from "./dom.js";

/**
 * @param {LiveUpdate} live
 * @param {number} trump
 */
export function drawSeen({ gone, known, people }, trump) {
  /** @param {number[]} cards */
  const row = (cards) => make("div", "seen-row", ...cards.map((card) => face(card, trump)));
  const bySuit = [0, 1, 2, 3].map((suit) => gone.filter((card) => card % 4 === suit));
  const held = known.flatMap((cards, seat) =>
    cards.length ? [make("h3", "", people[seat].name), row(cards)] : [],
  );
  const discard = gone.length ? bySuit.filter((cards) => cards.length).map(row) : [words.noneYet];
  byId("seen-cards").replaceChildren(make("h3", "", words.discardPile), ...discard, ...held);
}
