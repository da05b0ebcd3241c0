// Cards as pictures, as words in a line of text, and as a screen reader says them.
// A card is the number 4 * rank + suit. Those past the aces are unknown, and lie face down.

import { byId, fill, icon, make, named, words } from "./dom.js";

const SIGNS = "♣♦♥♠";
const WRITTEN = new RegExp(`((?:${Object.values(words.ranks).join("|")})[${SIGNS}])`);

/** @param {number} card */
export function cardName(card) {
  return fill(words.ofSuit[card % 4], { rank: words.rankNames[card >> 2] });
}

/**
 * @param {number} card
 * @param {number} trump
 * @param {"div" | "button"} tag
 * @returns {HTMLElement}
 */
export function face(card, trump, tag = "div") {
  const [rank, suit] = [card >> 2, card % 4];
  if (rank > 14) return back();
  const picture = rank > 10 && rank < 14 ? `court-${rank}` : `suit-${suit}`;
  const element = make(
    tag,
    `card suit-${suit}`,
    make("b", rank === 10 ? "ten" : "", words.ranks[rank]),
    icon(`suit-${suit}`, "pip"),
    icon(picture, "picture"),
  );
  element.firstElementChild?.setAttribute("aria-hidden", "true");
  element.dataset.card = String(card);
  if (suit === trump) {
    element.classList.add("trump");
    element.append(icon("star", "star"));
  }
  const name = suit === trump ? fill(words.trumpCard, { card: cardName(card) }) : cardName(card);
  return named(element, tag === "div" ? "img" : "button", name);
}

export function back() {
  return make("div", "card back");
}

/** @param {string} written Such as "10♥". */
function read(written) {
  const rank = Object.keys(words.ranks).find((key) => words.ranks[key] === written.slice(0, -1));
  return 4 * Number(rank) + SIGNS.indexOf(written.slice(-1));
}

/**
 * A line of text, with each card in it coloured and named.
 * @param {string} text
 */
export function withCards(text) {
  return text.split(WRITTEN).map((part, at) => {
    if (at % 2 === 0) return part;
    const card = read(part);
    // The selector keeps a phone from drawing the suit as an emoji.
    return named(make("span", `written suit-${card % 4}`, `${part}\ufe0e`), "img", cardName(card));
  });
}

/**
 * Have a screen reader say these lines, after what it is saying now.
 * @param {string[]} lines
 */
export function announce(lines) {
  const parts = lines.filter(Boolean).join(". ").split(WRITTEN);
  const spoken = parts.map((part, at) => (at % 2 ? cardName(read(part)) : part)).join("");
  if (!spoken) return;
  const voice = byId("voice");
  voice.append(make("p", "", spoken));
  if (voice.children.length > 8) voice.firstElementChild?.remove();
}
