// Says what is wrong with the line, over whatever is on show.

import { byId } from "./dom.js";

/** A line that is back within so many milliseconds is not worth a word. */
const BLINK = 1000;

export class Banner {
  root = byId("trouble");
  text = "";
  next = "";
  waiting = 0;

  /** @param {() => void} retry */
  constructor(retry) {
    byId("retry").addEventListener("click", () => {
      this.show("");
      retry();
    });
    byId("put-away").addEventListener("click", () => {
      this.root.hidden = true;
    });
  }

  /**
   * @param {string} text Empty when all is well. Words that were put away do not come back.
   * @param {string} retry The words for a button that dials again.
   */
  show(text, retry = "") {
    clearTimeout(this.waiting);
    this.waiting = 0;
    if (text === this.text) return;
    this.text = text;
    this.root.hidden = !text;
    document.body.classList.toggle("cut-off", text !== "");
    byId("trouble-text").textContent = text;
    byId("retry").textContent = retry;
    byId("retry").hidden = !retry;
    // A page that will not come back by itself must not look as if it were alive.
    byId("put-away").hidden = Boolean(retry);
  }

  /** @param {string} text To show, unless the line is back in a moment. */
  soon(text) {
    this.next = text;
    this.waiting ||= setTimeout(() => this.show(this.next), BLINK);
  }
}
