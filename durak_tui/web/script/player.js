// Steps through rounds that are already played: the exported page, and a live game's past rounds.

/** @import { LogEntry, PackedFrames, Viewing, RecordedFrame } from "./frames.js" */
import { announce } from "./cards.js";
import { byId, fill, make, shortcut, words } from "./dom.js";
import { drawGraph } from "./graph.js";
import { logLine } from "./log.js";
import { closeSheets } from "./sheets.js";
import { Table } from "./table.js";
import { Variations } from "./variations.js";

const SPEEDS = [0.5, 1, 2, 4];
/** Lines that name cards of the seat that moved, which another seat's view leaves out. */
const PRIVATE = ["grade", "error"];

/**
 * @param {PackedFrames} packed
 * @returns {RecordedFrame[]}
 */
export function unpack({ fields, values, rows }) {
  /** @param {number[]} row */
  const entries = (row) => fields.map((field, at) => [field, values[row[at]]]);
  return rows.map((row) => Object.fromEntries(entries(row)));
}

/**
 * How a position is written in a link: its move's number, or ROUND:0 for a later deal.
 * @param {RecordedFrame} step
 */
export function placeOf(step) {
  return step.offset || !step.number ? `${step.number}` : `${step.round}:0`;
}

export class Player {
  root = byId("player");
  table = new Table(byId("replayed"));
  slider = byId("slider", HTMLInputElement);
  view = byId("view", HTMLSelectElement);
  graph = document.querySelector("svg#graph");
  variations = new Variations();
  /** @type {HTMLElement[]} Each step's lines in the log. */
  rows = [];
  /** @type {LogEntry[]} What the caption tells of the next move, in place of the last. */
  coming = [];
  index = 0;
  speed = 1;
  timer = 0;
  /** @type {RecordedFrame[]} */
  steps = [];
  /** @type {Viewing} */
  show = { people: [], near: 0, views: [], view: null, curves: {} };
  /** Called when the position or the view has changed. */
  onChange = () => {};

  /** @type {Record<string, () => void>} */
  keys = {
    ArrowLeft: () => this.move(-1),
    ArrowRight: () => this.move(1),
    Escape: () => this.seek(this.index),
    "[": () => this.skip(-1, (step) => step.rest),
    "]": () => this.skip(1, (step) => step.rest),
    PageUp: () => this.skip(-1, (step) => !step.offset),
    PageDown: () => this.skip(1, (step) => !step.offset),
    Home: () => this.seek(0),
    End: () => this.seek(this.last),
    " ": () => this.autoplay(!this.timer),
    "+": () => this.setSpeed(Math.min(this.speed + 1, SPEEDS.length - 1)),
    "=": () => this.keys["+"](),
    "-": () => this.setSpeed(Math.max(this.speed - 1, 0)),
    m: () => this.nextMistake(1),
    M: () => this.nextMistake(-1),
    v: () => {
      this.view.selectedIndex = (this.view.selectedIndex + 1) % this.view.length;
      this.changeView();
    },
    g: () => this.goTo(prompt(fill(words.goTo, { last: this.steps[this.last].number })) ?? ""),
  };

  constructor() {
    for (const control of this.root.querySelectorAll("[data-key]")) {
      control.addEventListener("click", () => this.keys[control.getAttribute("data-key") ?? ""]());
    }
    addEventListener("keydown", (event) => {
      const key = shortcut(event);
      if (key === "Escape" && this.variations.at === null) return;
      if (this.root.hidden || !Object.hasOwn(this.keys, key)) return;
      // Space presses the button, or opens the list, that has the focus.
      if (key === " " && document.activeElement?.matches("button, select")) return;
      event.preventDefault();
      this.keys[key]();
    });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.view.addEventListener("change", () => this.changeView());
    byId("speed").addEventListener("click", () => this.setSpeed((this.speed + 1) % SPEEDS.length));
    for (const sheet of document.querySelectorAll("dialog")) {
      sheet.addEventListener("opened", () => sheet.open && this.autoplay(false));
    }
    new ResizeObserver(() => this.scrollLog()).observe(byId("log"));
  }

  get last() {
    return this.steps.length - 1;
  }

  /** The frame on show: a variation's, or else the game's. */
  get step() {
    const { at, frames } = this.variations;
    return at === null ? this.steps[this.index] : frames[at];
  }

  /** The seat whose view is chosen, or null for all cards. */
  get seat() {
    return this.view.value === "" ? null : Number(this.view.value);
  }

  /**
   * @param {Viewing} show
   * @param {RecordedFrame[]} steps
   * @param {number} index
   */
  load(show, steps, index) {
    Object.assign(this, { show, steps, index });
    this.slider.max = String(this.last);
    /** @param {number | null} seat */
    const label = (seat) => (seat === null ? words.allCards : show.people[seat].name);
    const options = show.views.map((seat) => new Option(label(seat), `${seat ?? ""}`));
    this.view.firstElementChild?.replaceChildren(...options);
    this.showView(show.view);
  }

  /** @param {number | null} seat */
  showView(seat) {
    this.view.value = `${seat ?? ""}`;
    this.changeView();
  }

  /**
   * The lines of a step that the chosen view may read.
   * @param {RecordedFrame} step
   * @returns {LogEntry[]}
   */
  entries(step) {
    const mayRead = this.seat === null || this.seat === step.by;
    // A note can name any card, whichever move it is on.
    const shown = step.log.filter(([kind]) => this.seat === null || kind !== "note");
    return shown.filter(([kind]) => mayRead || !PRIVATE.includes(kind));
  }

  changeView() {
    const { people, curves } = this.show;
    this.coming = [];
    const near = this.seat ?? this.show.near;
    this.table.seat(people, { near, open: this.seat === null });
    if (this.graph instanceof SVGElement) drawGraph(this.graph, this.steps, curves[near], near);
    const log = byId("log");
    log.classList.toggle("so-far", this.seat !== null);
    log.replaceChildren();
    /** @param {number} at */
    const enter = (at) => {
      closeSheets();
      this.autoplay(false);
      this.enter(at);
    };
    // Like a note, a variation can name any card.
    if (this.seat !== null) this.variations.at = null;
    this.rows = this.steps.map((step, at) => {
      const lines = make("div", "step", ...this.entries(step).map(logLine));
      lines.querySelector(".line-move")?.setAttribute("data-number", String(step.number));
      lines.addEventListener("click", () => {
        closeSheets();
        this.jump(at);
      });
      log.append(lines);
      for (const row of this.seat === null ? this.variations.logRows(at, enter) : [])
        log.append(row);
      return lines;
    });
    this.draw(false);
  }

  /** @param {boolean} follows */
  draw(follows) {
    const { step, variations } = this;
    const number = this.steps[this.index].number;
    const place = fill(words.move, { number, total: this.steps[this.last].number });
    this.root.classList.toggle("varying", variations.at !== null);
    variations.offer(this.seat === null ? this.index : null, (at) => this.enter(at));
    this.table.show(step, follows);
    this.slider.value = String(this.index);
    this.slider.setAttribute("aria-valuetext", place);
    this.slider.style.setProperty("--done", `${(100 * this.index) / (this.last || 1)}%`);
    byId("link").textContent = place;
    byId("round-shown").textContent = fill(words.round, { number: step.round });
    byId("score").textContent = step.standing;
    const told = this.entries(step).filter(([kind]) => kind !== "bout" && kind !== "result");
    const main = told.filter(([kind]) => !step.offset || kind !== "aside");
    byId("caption").replaceChildren(...(this.coming.length ? this.coming : main).map(logLine));
    byId("caption").scrollTop = 0;
    const log = byId("log");
    log.querySelector(".now")?.classList.remove("now");
    const row = variations.at === null ? this.rows[this.index] : variations.rows.get(variations.at);
    row?.classList.add("now");
    this.scrollLog();
    this.onChange();
  }

  scrollLog() {
    const now = byId("log").querySelector(".now");
    if (now instanceof HTMLElement)
      byId("log").scrollTop = now.offsetTop - byId("log").clientHeight / 2;
  }

  /**
   * @param {number} target
   * @param {number | null} at A step of a variation from there.
   */
  seek(target, at = null) {
    const index = Math.min(Math.max(target, 0), this.last);
    const { variations } = this;
    if (index === this.index && at === variations.at && !this.coming.length) return;
    const follows =
      at === null
        ? index === this.index + 1 && variations.at === null
        : index === this.index && variations.steps[at].back === variations.at;
    Object.assign(this, { index, coming: [] });
    variations.at = at;
    this.draw(follows);
    const { step } = this;
    announce([...this.entries(step).map(([, text]) => text), step.ending ? "" : step.prompt]);
  }

  /** @param {number} at */
  enter(at) {
    this.seek(this.variations.steps[at].place, at);
  }

  /**
   * A move back or on. Going back leads out of a variation, and going on does not.
   * @param {number} by
   */
  move(by) {
    const { at, steps } = this.variations;
    if (at === null) this.seek(this.index + by);
    else this.seek(this.index, by < 0 ? steps[at].back : (steps[at].on ?? at));
  }

  /**
   * Go where the reader has asked to, and stay there.
   * @param {number} target
   */
  jump(target) {
    this.autoplay(false);
    this.seek(target);
  }

  /**
   * Show a move's grade before the move is made, with the hand as it was.
   * @param {number} target
   */
  foresee(target) {
    this.jump(target - 1);
    const told = this.entries(this.steps[target]);
    this.coming = told.filter(([kind]) => ["move", "note", ...PRIVATE].includes(kind));
    this.draw(false);
    announce(this.coming.map(([, text]) => text));
  }

  /**
   * @param {number} by
   * @param {(step: RecordedFrame) => boolean} stops
   */
  skip(by, stops) {
    let target = this.index + by;
    while (this.steps[target] && !stops(this.steps[target])) target += by;
    this.seek(target);
  }

  /**
   * Go to the nearest mistake that the view may see, round the end if need be.
   * @param {number} by
   */
  nextMistake(by) {
    const mistakes = this.steps.flatMap((step, at) =>
      this.entries(step).some(([kind]) => kind === "error") ? [at] : [],
    );
    if (by < 0) mistakes.reverse();
    const here = this.index + Number(this.coming.length > 0);
    const target = mistakes.find((at) => (at - here) * by > 0) ?? mistakes[0];
    if (target !== undefined) this.foresee(target);
    else if (this.graph) byId("caption").replaceChildren(logLine(["aside", words.noMistakes]));
  }

  /** @param {string} place A move's number, or ROUND:MOVE. Returns whether there is one. */
  goTo(place) {
    const wanted = place.replaceAll(" ", "");
    const index = this.steps.findIndex((step) =>
      [placeOf(step), `${step.round}:${step.offset}`].includes(wanted),
    );
    if (index >= 0) this.jump(index);
    return index >= 0;
  }

  /** @param {number} speed An index into SPEEDS. */
  setSpeed(speed) {
    this.speed = speed;
    byId("speed-now").textContent = `${SPEEDS[speed]}×`;
    if (this.timer) this.autoplay(true);
  }

  /** @param {boolean} on */
  autoplay(on) {
    clearInterval(this.timer);
    const atEnd = () => {
      const { at, steps } = this.variations;
      return at === null ? this.index === this.last : steps[at].on === null;
    };
    if (on && atEnd()) this.seek(this.variations.at === null ? 0 : this.index);
    const tick = () => {
      this.move(1);
      if (atEnd()) this.autoplay(false);
    };
    this.timer = on ? setInterval(tick, 900 / SPEEDS[this.speed]) : 0;
    byId("play").setAttribute("aria-pressed", String(on));
  }
}
