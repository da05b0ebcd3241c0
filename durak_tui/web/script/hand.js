// The player's own turn: taps, drags and keys become one of the moves that the host has offered.

/** @import { MoveChoice, MoveMenu } from "./frames.js" */
/** @import { Table } from "./table.js" */
import { withCards } from "./cards.js";
import { button, make } from "./dom.js";
import { allowDragging } from "./drag.js";
import { Taps } from "./taps.js";

/** @type {MoveMenu} */
export const NO_TURN = { choices: [], tries: {}, held: [], attacks: {} };
const DIGITS = "1234567890";

/** @type {(these: number[], those: number[]) => boolean} */
const within = (these, those) => these.every((card) => those.includes(card));

/** @param {EventTarget | null} target */
const cardOf = (target) => Number(target instanceof HTMLElement && target.dataset.card);

export class Hand {
  turn = NO_TURN;
  /** @type {number[]} Cards that are raised, while it is not yet clear which move is meant. */
  picked = [];
  /** @type {HTMLElement[]} Buttons that are no moves, such as the one for the next round. */
  extras = [];
  /** Whether the last thing touched was a key, so that the focus should follow the game. */
  byKeys = false;

  /**
   * @param {Table} table
   * @param {(move: object) => Promise<void>} send
   * @param {() => void} outOfTurn Called for a tap on a card while there is no move to make.
   */
  constructor(table, send, outOfTurn) {
    this.table = table;
    this.taps = new Taps(table.root, (card) => this.clicked(card));
    /** @param {() => unknown} act */
    this.once = (act) => this.taps.once(act);
    this.send = send;
    this.outOfTurn = outOfTurn;
    addEventListener("pointerdown", () => Object.assign(this, { byKeys: false }), true);
    addEventListener("keydown", () => Object.assign(this, { byKeys: true }), true);
    table.root.addEventListener("click", ({ target }) => this.clicked(target));
    allowDragging(
      table.near,
      (card, onto) => this.taps.surely(() => this.dropped(card, onto)),
      (card) => this.clicked(card),
    );
  }

  /** The elements of the cards in hand, in the order shown. */
  get faces() {
    return this.table.seats.find((seat) => seat.how.playable)?.faces ?? new Map();
  }

  /**
   * @param {MoveMenu} turn
   * @param {HTMLElement[]} extras
   */
  offer(turn, extras) {
    this.turn = turn;
    this.extras = extras;
    if (!this.including(this.picked).length) this.picked = [];
    this.draw();
  }

  /**
   * The moves that use these cards, and perhaps more.
   * @param {number[]} cards
   */
  including(cards) {
    return this.turn.choices.filter((choice) => within(cards, choice.cards));
  }

  /** @param {number[]} cards */
  exactly(cards) {
    return this.including(cards).filter((choice) => choice.cards.length === cards.length);
  }

  /** The moves that a tap on their target makes: those of the picked cards, or an exchange. */
  aimed() {
    if (this.picked.length) return this.exactly(this.picked);
    return this.turn.choices.filter((choice) => !choice.lays);
  }

  /** @param {EventTarget | null} target */
  clicked(target) {
    const card = cardOf(target);
    const aimed = this.aimed().find((choice) => choice.on === card);
    if (this.faces.has(card)) {
      const unclear = this.including([card]).length > 1;
      if (this.byKeys && unclear) this.keyed(card);
      else this.once(() => this.tap(card));
    } else if (aimed) this.once(() => this.play(aimed));
    else if (this.picked.length && target instanceof Element && !target.closest("button"))
      this.pick([]);
  }

  /**
   * Play a card if it can mean only one move, and otherwise raise or lower it.
   * @param {number} card
   */
  tap(card) {
    const meanings = this.including([card]);
    if (meanings.length === 1) return this.play(meanings[0]);
    if (meanings.length) {
      this.mark(card);
      return this.focusOffer();
    }
    this.pick([]);
    this.faces.get(card)?.animate({ translate: ["0", "-4px", "4px", "0"] }, 200);
    if (!this.turn.choices.length) return this.outOfTurn();
    // The host refuses what was most likely meant, and names the rule.
    return this.turn.tries[card] && this.send(this.turn.tries[card]);
  }

  /**
   * Enter or a digit, on a card that can mean several moves: play what is marked, or ask.
   * @param {number} card
   */
  keyed(card) {
    if (this.picked.includes(card)) return this.choose(this.picked);
    this.mark(card);
    this.focusOffer();
  }

  /** @param {number} card */
  mark(card) {
    const more = [...this.picked, card];
    if (this.picked.includes(card)) this.pick(this.picked.filter((each) => each !== card));
    else if (this.including(more).length) this.pick(more);
    else if (this.including([card]).length) this.pick([card]);
  }

  /** @param {number[]} cards */
  pick(cards) {
    this.picked = cards;
    this.draw();
  }

  /**
   * Play these cards, or ask how if there are several ways.
   * @param {number[]} cards
   * @param {MoveChoice[]} meanings
   */
  choose(cards, meanings = this.exactly(cards)) {
    if (meanings.length === 1) return this.once(() => this.play(meanings[0]));
    this.pick(cards);
    this.focusOffer();
  }

  /**
   * @param {HTMLElement} element
   * @param {Element[]} onto
   */
  dropped(element, onto) {
    const cards = this.picked.includes(cardOf(element)) ? this.picked : [cardOf(element)];
    const laid = this.exactly(cards).filter((choice) => choice.lays);
    const aimed = this.exactly(cards).filter(({ on }) => onto.some((each) => cardOf(each) === on));
    const attack = onto.map((each) => this.turn.attacks[cardOf(each)]).find(Boolean);
    const cover = laid.find(({ move }) => move.type === "cover");
    // Dropped on a card that it does not beat, it covers no other: the host says why not.
    if (attack && cover && !aimed.length) this.once(() => this.send({ ...cover.move, on: attack }));
    else this.choose(cards, aimed.length ? aimed : laid);
    if (!element.matches(".sent")) element.style.translate = "";
  }

  /** @param {MoveChoice} choice */
  async play(choice) {
    const elements = choice.cards.flatMap((card) => this.faces.get(card) ?? []);
    for (const element of elements) element.classList.add("sent");
    this.pick([]);
    await this.send(choice.move);
    for (const element of elements) {
      element.classList.remove("sent");
      element.style.translate = "";
    }
  }

  /**
   * Act on a key, and return whether it was one of the hand's.
   * @param {string} key
   */
  press(key) {
    const cards = [...this.faces.keys()];
    const cursor = cardOf(document.activeElement);
    const moves = this.turn.choices.filter((choice) => choice.key === key);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) this.moveFocus(step);
    else if (key === " " && cursor) this.mark(cursor);
    else if (key === "Escape") this.pick([]);
    else if (key === "Enter" && document.activeElement === document.body) this.begin();
    else if (DIGITS.includes(key)) this.clicked(this.faces.get(cards[DIGITS.indexOf(key)]));
    else if (moves.length) {
      const wanted = this.exactly(this.picked.length ? this.picked : [cursor]);
      const choice = moves.find((each) => wanted.includes(each)) ?? moves[0];
      this.once(() => this.play(choice));
    } else return false;
    return true;
  }

  /** Enter, before anything has the focus: go on to the next round, or else show a cursor. */
  begin() {
    const onward = this.table.root.querySelector(".over .offers .main");
    if (onward instanceof HTMLElement) onward.click();
    else this.followWithFocus();
  }

  /** @param {number} step */
  moveFocus(step) {
    const buttons = [...this.table.offers.children];
    const ring =
      buttons.some((each) => each === document.activeElement) && buttons.length > 1
        ? buttons
        : [...this.faces.values()];
    const at = ring.indexOf(document.activeElement);
    ring.at(at < 0 ? Math.min(step, 0) : (at + step) % ring.length)?.focus();
  }

  focusOffer() {
    this.table.offers.querySelector("button")?.focus();
  }

  /** The moves with a button on the felt: the ways to play what is picked, or one of each rare kind. */
  offered() {
    if (!this.picked.length) {
      const rare = this.turn.choices.filter((choice) => choice.key && choice.cards.length);
      return rare.filter((choice) => choice === rare.find(({ key }) => key === choice.key));
    }
    const larger = this.including(this.picked).filter(
      (choice) => choice.cards.length > this.picked.length,
    );
    larger.sort((one, other) => other.cards.length - one.cards.length);
    return [...this.exactly(this.picked), ...larger.slice(0, 1)];
  }

  /**
   * Put buttons in a box. One that is there already stays, with the focus or the finger on it.
   * @param {HTMLElement} box
   * @param {MoveChoice[]} choices
   * @param {HTMLElement[]} extras
   */
  fillButtons(box, choices, extras) {
    const buttons = choices.map((choice) => {
      const label = make("span", "", ...withCards(choice.label));
      const element = button(
        `button main ${choice.move.type}`,
        () => this.once(() => this.play(choice)),
        label,
      );
      element.dataset.move = JSON.stringify(choice.move);
      if (choice.key) element.append(make("kbd", "", choice.key));
      return element;
    });
    const wanted = [...buttons, ...extras];
    const same =
      wanted.length === box.children.length &&
      wanted.every((each, at) => each.isEqualNode(box.children[at]));
    if (!same) box.replaceChildren(...wanted);
  }

  draw() {
    const { choices, held } = this.turn;
    const { offers, actions, laid, turned, root } = this.table;
    root.classList.toggle("yours", choices.length > 0);
    this.fillButtons(offers, this.offered(), this.extras);
    this.fillButtons(
      actions,
      choices.filter((choice) => !choice.cards.length),
      [],
    );
    for (const [card, element] of this.faces) {
      const playable = this.including([card]).length > 0;
      element.classList.toggle("playable", playable);
      element.classList.toggle("picked", this.picked.includes(card) || held.includes(card));
      element.setAttribute("aria-disabled", String(!playable));
      if (this.picked.includes(card)) element.setAttribute("aria-pressed", "true");
      else element.removeAttribute("aria-pressed");
    }
    const targets = this.aimed().map((choice) => choice.on);
    for (const [card, element] of [...laid, ...turned])
      element.classList.toggle("target", targets.includes(card));
    this.followWithFocus();
  }

  /** Give a keyboard's focus to what can be played, unless it is somewhere that it was put. */
  followWithFocus() {
    const { root, near } = this.table;
    const active = document.activeElement;
    const idle = active === document.body || active?.matches(".card:not(.playable)");
    if (!this.byKeys || !idle) return;
    const next =
      near.querySelector(".playable") ?? root.querySelector(".actions button, .offers .main");
    if (next instanceof HTMLElement) next.focus();
  }
}
