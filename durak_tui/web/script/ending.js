// The end of a round: the durak in a fool's cap, wearing any epaulettes.

/** @import { FrameEnding, Person } from "./frames.js" */
import { face, withCards } from "./cards.js";
import { icon, make } from "./dom.js";
import { avatar } from "./seats.js";

/**
 * @param {FrameEnding} ending
 * @param {Person[]} people
 * @param {number} trump
 */
export function drawEnding({ duraks, epaulettes, title, detail }, people, trump) {
  const text = make(
    "div",
    "verdict",
    make("strong", title.length > 32 ? "long" : "", title),
    ...detail.map((line) => make("p", "", ...withCards(line))),
  );
  if (!duraks.length) return [text];
  const [seat] = duraks;
  const shoulders = epaulettes.map((card, at) =>
    make("div", `epaulette ${at % 2 ? "right" : "left"} tier-${at >> 1}`, face(card, trump)),
  );
  const head = avatar(people[seat], people[seat].team ?? seat);
  return [make("div", "fool", make("div", "coat"), head, icon("cap", "cap"), ...shoulders), text];
}
