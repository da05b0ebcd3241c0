// What a live game leaves behind: its finished rounds to step through, and at the end its file.

/** @import { Person, PackedFrames, RecordedFrame } from "./frames.js" */
import { byId, shortcut, words } from "./dom.js";
import { Player, unpack } from "./player.js";
import { closeSheets } from "./sheets.js";

export class Afterwards {
  player = new Player();
  /** @type {RecordedFrame[]} */
  steps = [];
  /** @type {Set<string>} The seeds of the earlier series that are on offer. */
  earlier = new Set();
  /** @type {HTMLAnchorElement} */
  download = byId("download", HTMLAnchorElement);

  constructor() {
    for (const id of ["leave-player", "hurry"])
      byId(id).addEventListener("click", () => this.close());
    addEventListener("keydown", (event) => shortcut(event) === "Escape" && this.close());
  }

  get isOpen() {
    return !this.player.root.hidden;
  }

  /**
   * @param {PackedFrames[]} rounds Those that have ended since the last call.
   * @param {boolean} fresh Whether they are all there are.
   */
  add(rounds, fresh) {
    this.steps = [...(fresh ? [] : this.steps), ...rounds.flatMap(unpack)];
    byId("review").hidden = !this.steps.length;
  }

  /**
   * Open at the deal of the last finished round.
   * @param {Person[]} people
   * @param {number} near
   */
  open(people, near) {
    if (!this.steps.length) return;
    closeSheets();
    byId("game").hidden = true;
    this.player.root.hidden = false;
    const show = { people, near, views: [null, ...people.keys()], view: null, curves: {} };
    this.player.load(show, this.steps, this.steps.length - 1 - (this.steps.at(-1)?.offset ?? 0));
    byId("play").focus();
  }

  close() {
    if (!this.isOpen) return;
    this.player.autoplay(false);
    this.player.root.hidden = true;
    byId("game").hidden = false;
  }

  /**
   * Put a series that ended while the player was away into the menu. Says whether it is new there.
   * @param {string} seed
   * @param {string} text
   * @param {() => void} saved
   */
  offerEarlier(seed, text, saved) {
    if (this.earlier.has(seed)) return false;
    this.earlier.add(seed);
    const link = Object.assign(document.createElement("a"), {
      className: "button main",
      textContent: words.saveMissed,
      download: `durak-${this.earlier.size}.jsonl`,
      href: URL.createObjectURL(new Blob([text], { type: "application/jsonl" })),
    });
    link.addEventListener("click", saved);
    this.download.after(link);
    return true;
  }

  /** @param {string} text A replay: the finished rounds, or at the end the host's own file. */
  keep(text) {
    const now = new Date();
    const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString();
    this.download.download = `durak-${local.slice(0, 16).replace("T", "-").replace(":", "")}.jsonl`;
    // Safari may not yet have begun a download of the last one.
    setTimeout(URL.revokeObjectURL, 60_000, this.download.href);
    this.download.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
    this.download.hidden = false;
  }
}
