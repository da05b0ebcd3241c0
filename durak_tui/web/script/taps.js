// Tells a tap that was meant from the second half of a double one, by what the player could see.

/** Within so many milliseconds of a tap, nobody has taken in what it changed. */
const REACTION = 300;
/** For so long after an act, a tap on the same spot may be the rest of a slow double tap. */
const SLOW_DOUBLE = 600;
/** The same for a key. */
const DOUBLE_KEY = 350;
const SAME_SPOT = 24;
const TARGETS = ".near .card, .button";

/** @param {number} wait */
const after = (wait) => new Promise((resolve) => setTimeout(resolve, wait));

/** @param {Element | null | undefined} target It may be drawn anew, and still be the same. */
const nameOf = (target) => target?.getAttribute("data-card") ?? target?.textContent;

export class Taps {
  /** @type {{x: number, y: number, time: number, name: unknown, seen: [Element, DOMRect][]} | null} */
  last = null;
  /** Whether the event that is being handled is known to be meant. */
  meant = false;
  /** How many acts are so recent that a key, or a tap on the same spot, would repeat them. */
  recent = { keys: 0, taps: 0 };
  /** @type {Promise<unknown>} */
  acting = Promise.resolve();

  /**
   * @param {HTMLElement} root
   * @param {(card: Element) => void} tapInstead For a card that has slid from under the finger.
   */
  constructor(root, tapInstead) {
    this.root = root;
    this.tapInstead = tapInstead;
    root.addEventListener("click", (click) => click.detail && this.judge(click), true);
  }

  /** @param {MouseEvent} click */
  judge(click) {
    const { clientX: x, clientY: y, timeStamp: time } = click;
    const target = click.target instanceof Element ? click.target.closest(TARGETS) : null;
    const last = this.recent.taps ? this.last : null;
    const under = last?.seen.filter(
      ([, box]) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    );
    const seen = under?.at(-1)?.[0];
    const changed = nameOf(seen) !== nameOf(target);
    if (last && (changed || nameOf(target) === last.name)) {
      if (Math.hypot(x - last.x, y - last.y) < SAME_SPOT) return click.stopPropagation();
      if (changed && time - last.time < REACTION) {
        click.stopPropagation();
        if (seen?.matches(".near .card")) this.surely(() => this.tapInstead(seen));
        return;
      }
    }
    const shown = [...this.root.querySelectorAll(TARGETS)];
    this.last = {
      x,
      y,
      time,
      name: nameOf(target),
      seen: shown.map((each) => [each, each.getBoundingClientRect()]),
    };
    this.meant = true;
    setTimeout(() => Object.assign(this, { meant: false }));
  }

  /** @param {() => void} work Any act that it makes is meant. */
  surely(work) {
    this.meant = true;
    work();
    this.meant = false;
  }

  /**
   * Carry out an act that is meant, after any that is under way. Another is dropped if it repeats.
   * @param {() => unknown} act
   */
  async once(act) {
    const { recent, root } = this;
    if (recent.keys && !this.meant) return;
    const done = recent.keys++ ? this.acting.then(act) : Promise.resolve(act());
    this.acting = done;
    recent.taps++;
    root.dataset.busy = "yes";
    const slow = done.then(() => after(SLOW_DOUBLE));
    await Promise.all([done, after(DOUBLE_KEY)]);
    recent.keys--;
    await slow;
    if (!--recent.taps) delete root.dataset.busy;
  }
}
