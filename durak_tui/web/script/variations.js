// A game's variations, as the player walks them: which position of one is shown, and the ways on.

/** @import { PageVariationStep, RecordedFrame } from "./frames.js" */
import { withCards } from "./cards.js";
import { button, byId, make } from "./dom.js";
import { logLine } from "./log.js";

const MOST_INDENTS = 5;

export class Variations {
  /** @type {number | null} The step on show, or null for the game itself. */
  at = null;
  /** @type {Map<number, HTMLElement>} Each step's lines in the log. */
  rows = new Map();

  /**
   * @param {PageVariationStep[]} steps
   * @param {RecordedFrame[]} frames
   */
  constructor(steps = [], frames = []) {
    this.steps = steps;
    this.frames = frames;
    /** @type {Map<number, number[]>} The steps that are reached from each frame of the game. */
    this.byPlace = new Map();
    steps.forEach(({ place }, at) => {
      if (!this.byPlace.has(place)) this.byPlace.set(place, []);
      this.byPlace.get(place)?.push(at);
    });
  }

  /**
   * The log's rows for all that is reached from a frame of the game.
   * @param {number} place
   * @param {(at: number) => void} go
   */
  logRows(place, go) {
    return (this.byPlace.get(place) ?? []).map((at) => {
      const { depth, opens } = this.steps[at];
      const row = make("div", "step varied", ...this.frames[at].log.map(logLine));
      row.classList.toggle("opens", opens);
      row.style.setProperty("--depth", String(Math.min(depth, MOST_INDENTS)));
      row.querySelector(".line-move")?.setAttribute("data-number", String(this.frames[at].number));
      row.addEventListener("click", () => go(at));
      this.rows.set(at, row);
      return row;
    });
  }

  /**
   * Offer a button for each variation that starts at the position on show.
   * @param {number | null} place Null if the view has no variations.
   * @param {(at: number) => void} go
   */
  offer(place, go) {
    const starts = (this.byPlace.get(place ?? -1) ?? []).filter(
      (at) => this.steps[at].opens && this.steps[at].back === this.at,
    );
    const buttons = starts.map((at) => {
      const label = make("span", "", ...withCards(`↳ ${this.frames[at].log[0][1]}`));
      return button("button", () => go(at), label);
    });
    byId("to-game").hidden = this.at === null;
    byId("ways").replaceChildren(byId("to-game"), ...buttons);
    byId("ways").hidden = place === null || !this.steps.length;
  }
}
