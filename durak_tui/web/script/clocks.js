// The players' clocks, counted down between updates. Only the host's count decides anything.

/** @import { TimeLeft } from "./frames.js" */
/** @import { Table } from "./table.js" */
import { byId, fill, words } from "./dom.js";

/** @param {number} seconds A slow game's are shown in minutes, hours or days. */
function brief(seconds) {
  if (seconds >= 47.5 * 3600) return fill(words.days, { n: Math.round(seconds / 86_400) });
  if (seconds >= 3600) return fill(words.hours, { n: Math.round(seconds / 3600) });
  if (seconds > 999) return fill(words.minutes, { n: Math.round(seconds / 60) });
  return String(Math.ceil(seconds));
}

export class Clocks {
  /** @type {TimeLeft[]} */
  times = [];
  since = 0;
  /** A decision's seconds, for the ring around a player. */
  seconds = 1;
  timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {TimeLeft[]} times As they stand at this moment. */
  set(times) {
    Object.assign(this, { times, since: Date.now() });
    clearInterval(this.timer);
    if (times.some((time) => time.running)) this.timer = setInterval(() => this.draw(), 250);
    this.draw();
  }

  draw() {
    const passed = (Date.now() - this.since) / 1000;
    for (const { clock, number, how } of this.table.seats) {
      const { running, decision, reserve } = this.times[number] ?? {};
      const late = passed >= decision;
      const left = Math.max(decision - passed + (late ? reserve : 0), 0);
      clock.textContent = running ? brief(left) : "";
      if (how.playable) byId("hurry-clock").textContent = clock.textContent;
      clock.classList.toggle("late", late);
      clock.style.setProperty("--left", `${late ? 100 : (100 * left) / this.seconds}%`);
    }
  }
}
