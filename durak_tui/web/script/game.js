// A live table: shows the host's updates at a pace that can be followed, and sends what is chosen.

/** @import { Answer, Frame, LiveFrame, Lobby, Update } from "./frames.js" */
/** @import { Fairness } from "./fairness.js" */
/** @import { Line } from "./line.js" */
import { Afterwards } from "./afterwards.js";
import { wireBack } from "./back.js";
import { gamesToMove } from "./calls.js";
import { announce, withCards } from "./cards.js";
import { Clocks } from "./clocks.js";
import { button, byId, fill, shortcut, words } from "./dom.js";
import { Hand, NO_TURN } from "./hand.js";
import { drawLink, drawOptions } from "./lobby.js";
import { Pace } from "./pace.js";
import { drawSeen } from "./seen.js";
import { isOn, wireSettings } from "./settings.js";
import { closeSheets, openSheet } from "./sheets.js";
import { Signal } from "./signal.js";
import { dashed } from "./store.js";
import { Table } from "./table.js";
import { Talk } from "./talk.js";

/** From so many seconds a move, a game is slow. */
const SLOW = 3600;
/** A pass that is made for the player waits so long, for the last card to be seen. */
const PASS_AFTER = 700;

/** @typedef {{type: string, move?: object, seat?: number, salt?: string}} Command */

export class Game {
  table = new Table(byId("table"));
  pace = new Pace();
  clocks = new Clocks(this.table);
  afterwards = new Afterwards();
  signal = new Signal(() => isOn("bell"));
  hand = new Hand(
    this.table,
    (move) => this.act({ type: "play", move }),
    () => this.tell(`${words.notYourMove} ${this.table.prompt.textContent}`, true),
  );
  once = this.hand.once;
  guardBack = wireBack(
    this.afterwards,
    () => this.lobby?.stage === "playing" && this.seat >= 0 && !this.slow,
  );
  /** @type {Lobby | null} */
  lobby = null;
  /** What the check of the finished series' deal has found. */
  checked = "";
  /** @type {Update | null} The update on show. */
  shown = null;
  /** @type {Update["now"] | null} The newest snapshot, which may still be waiting to be shown. */
  newest = null;
  passing = 0;
  /** Whether the host's file of this series has come. */
  hasFile = false;

  /** @type {Record<string, () => void>} */
  keys = {
    "?": () => openSheet("rules"),
    i: () => openSheet("rules"),
    s: () => openSheet("seen"),
    m: () => openSheet("menu"),
    r: () => this.review(),
    g: () => byId("next-game").hidden || byId("next-game").click(),
    c: () => {
      openSheet("talk");
      this.talk.input.focus();
    },
  };

  /**
   * @param {Line} line
   * @param {Fairness} fairness
   */
  constructor(line, fairness) {
    this.line = line;
    this.fairness = fairness;
    this.talk = new Talk((command) => this.send(command, this.newest));
    wireSettings(() => this.redraw());
    addEventListener("keydown", (event) => this.pressed(event));
    this.table.root.addEventListener(
      "pointerdown",
      () => this.hand.turn.choices.length || this.pace.skip(),
    );
    this.table.discard.dataset.opens = "seen";
    byId("seen").addEventListener("opened", () => {
      if (this.shown) drawSeen(this.shown.page, this.shown.page.frames[0].trump);
    });
    byId("review").addEventListener("click", () => this.review());
    byId("resign").addEventListener("click", () => {
      closeSheets();
      this.act({ type: "play", move: { type: "resign", seat: this.seat } });
    });
  }

  /** The player's seat, which is negative for a watcher. */
  get seat() {
    return this.shown?.now.view.seat ?? -1;
  }

  get slow() {
    return (this.lobby?.clock ?? 0) >= SLOW;
  }

  /**
   * @param {Lobby} lobby
   * @param {string} code
   */
  showLobby(lobby, code) {
    const { talk } = this;
    this.lobby = lobby;
    this.clocks.seconds = lobby.clock ?? 1;
    talk.code = code;
    if (lobby.stage !== "waiting") return this.drawManners();
    this.pace.skip();
    this.afterwards.close();
    this.signal.set(false);
    Object.assign(this, { shown: null, newest: null });
    byId("game").hidden = true;
    talk.place(true);
    const known = talk.chat.children.length;
    talk.chat.replaceChildren();
    lobby.page.chat.forEach(([name, text], at) => {
      talk.said(name, text, at >= known);
    });
    byId("speaking").hidden = !lobby.may?.includes("say");
    byId("lobby-talk").hidden = typeof lobby.you !== "number" && !lobby.chat;
    talk.markUnread();
  }

  /** What is being asked of the player, above the table, and what they can ask, in the menu. */
  drawManners() {
    if (!this.shown || !this.lobby) return;
    const [{ page, now }, table] = [this.shown, this.lobby.page];
    const options = this.line.stopped ? [] : [...table.options, ...page.options];
    const [checked, asked] = [now.finished ? this.checked : "", table.notice || page.asked];
    const failed = !["", "fair", "unsalted"].includes(checked);
    /** @param {{type: string}} command */
    const send = (command) => this.act(command);
    const pressing = options.filter((option) => option.pressing);
    drawOptions(byId("asked-options"), pressing, send);
    drawOptions(
      byId("menu-options"),
      options.filter((option) => !option.pressing),
      send,
    );
    const text = (failed || !asked ? words.checks[checked] : asked) ?? "";
    if (byId("asked-text").textContent !== text) byId("asked-text").textContent = text;
    byId("asked").classList.toggle("failed", failed);
    byId("asked-front").hidden =
      !(now.finished || (this.slow && !now.legal.length)) || !document.getElementById("plan");
    const standing = [this.table.frame?.standing, this.seat < 0 ? "" : table.watchers];
    byId("standing").textContent = standing.filter(Boolean).join(" · ");
    byId("menu-watchers").textContent = table.watchers;
    byId("menu-pledge").hidden = !checked;
    byId("pledge").textContent = this.fairness.flags;
    byId("menu-link").hidden = !table.invitation;
    if (table.invitation) drawLink(byId("menu-link"), table.invitation);
  }

  /**
   * Once a slow game has had the player's move, lead on to the next that is waiting for one.
   * @param {Update["now"]} now
   */
  async offerNextGame(now) {
    const next = byId("next-game", HTMLAnchorElement);
    const waiting = now.legal.length ? [] : await gamesToMove();
    if (now !== this.newest) return;
    const others = waiting.filter(({ code }) => code !== this.lobby?.code);
    next.hidden = !others.length;
    next.textContent = fill(words.nextGame, { n: others.length });
    next.href = `#${dashed(others[0]?.code ?? "")}`;
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const key = shortcut(event);
    if (!key || byId("game").hidden) return;
    // A key that is held down must not play card after card.
    const ignored = event.repeat && !key.startsWith("Arrow") && key !== "Tab";
    const own = Object.hasOwn(this.keys, key);
    if (own && !ignored) this.keys[key]();
    if (ignored || own || this.hand.press(key)) event.preventDefault();
  }

  /** @param {Update} update */
  receive(update) {
    const { page, now } = update;
    this.newest = now;
    this.talk.place(false);
    if (page.fresh && !this.slow) this.guardBack();
    if (this.slow) this.offerNextGame(now);
    if (page.record) this.afterwards.keep(page.record);
    if (!now.finished) Object.assign(this, { hasFile: false, checked: "" });
    if (page.fresh) this.talk.chat.replaceChildren();
    for (const { seat, text } of page.said) {
      this.talk.said(page.people[seat].name, text, !page.fresh);
      if (!page.fresh) this.table.seats[seat]?.say(text);
    }
    if (page.fresh || page.said.length) this.talk.markUnread();
    if (page.fresh || page.frames[0].by === now.view.seat) this.pace.skip();
    for (const frame of page.frames) this.pace.add(() => this.show(update, frame), frame.hold);
    this.clocks.set(now.clocks);
  }

  /**
   * @param {Update} update
   * @param {LiveFrame} frame One of its frames.
   */
  show(update, frame) {
    const { page } = update;
    const last = frame === page.frames.at(-1);
    const first = frame === page.frames[0];
    this.shown = update;
    if (first && page.fresh) this.talk.log.replaceChildren();
    if (last) this.afterwards.add(page.rounds, page.fresh);
    this.talk.told(frame.log);
    if (frame.latest || page.fresh) this.tell(frame.latest);
    if (last && page.notice) this.tell(page.notice, true);
    const asked = this.table.prompt.textContent;
    this.draw(frame, true);
    const news = page.fresh ? [frame.latest] : frame.log.map(([, text]) => text);
    const changed = this.table.prompt.textContent !== asked || frame.log.length > 0;
    announce([...news, last ? page.notice : "", last && changed ? frame.prompt : ""]);
  }

  redraw() {
    this.pace.skip();
    const frame = this.shown?.page.frames.at(-1);
    if (frame) this.draw(frame, false);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} follows
   */
  draw(frame, follows) {
    if (!this.shown) return;
    const { page, now } = this.shown;
    const last = frame === page.frames.at(-1);
    const turn = last && !this.line.stopped ? page.turn : NO_TURN;
    this.table.seat(page.people, {
      near: Math.max(this.seat, 0),
      open: false,
      playable: this.seat >= 0,
    });
    this.table.show(isOn("by-suit") ? bySuit(frame) : frame, follows);
    this.hand.offer(turn, last ? this.extras(this.shown) : []);
    this.clocks.draw();
    byId("round").textContent = page.heading;
    this.drawManners();
    byId("ask-resign").hidden = !now.actions.includes("resign");
    byId("speaking").hidden = !now.actions.includes("say");
    const [only, other] = turn.choices;
    const automatic = isOn("pass") && !other && only?.move.type === "pass";
    this.signal.set(Boolean(only) && !automatic);
    byId("hurry").hidden = !this.signal.yours;
    clearTimeout(this.passing);
    if (automatic)
      this.passing = setTimeout(
        () => this.send({ type: "play", move: only.move }, now),
        PASS_AFTER,
      );
  }

  /**
   * The buttons for what the host allows besides moves.
   * @param {Update} update
   */
  extras({ now, page }) {
    /** @type {HTMLElement[]} */
    const buttons = [];
    /** @type {(style: string, label: string, command: Command) => void} */
    const offer = (style, label, command) => {
      if (this.line.stopped || this.seat < 0) return;
      buttons.push(button(style, () => this.once(() => this.act(command)), label));
    };
    now.players.forEach(({ replaceable }, seat) => {
      const label = fill(words.standIn, { name: page.people[seat].name });
      if (replaceable) offer("button", label, { type: "stand_in", seat });
    });
    if (now.durak)
      buttons.push(button("button", () => this.once(() => this.review()), words.stepThrough));
    if (now.finished) {
      const save = () => this.once(() => this.afterwards.download.click());
      buttons.push(Object.assign(button("button", save, words.save), { disabled: !this.hasFile }));
    }
    if (now.actions.includes("next_round"))
      offer("button main", words.nextRound, { type: "next_round" });
    if (now.actions.includes("rematch")) offer("button main", words.rematch, { type: "rematch" });
    return buttons;
  }

  review() {
    if (this.shown) this.afterwards.open(this.shown.page.people, Math.max(this.seat, 0));
  }

  /**
   * @param {string} text The host's file.
   * @param {string} checked What the check of its deal has found.
   */
  keep(text, checked) {
    this.checked = checked;
    this.drawManners();
    this.afterwards.keep(text);
    this.hasFile = true;
    if (this.table.frame?.ending && this.shown) this.hand.offer(NO_TURN, this.extras(this.shown));
  }

  /**
   * Say what has just happened, or what has gone wrong.
   * @param {string} text
   */
  tell(text, wrong = false) {
    this.table.latest.replaceChildren(...withCards(text));
    this.table.latest.classList.toggle("wrong", wrong);
  }

  /**
   * A host that was started again knows none of its old serials, and calls them all too late.
   * @param {Command} command
   * @param {Update["now"] | null | undefined} seen The snapshot that it was chosen on.
   * @returns {Promise<Answer>}
   */
  async send(command, seen) {
    const { connections, caughtUp } = this.line;
    const answer = await this.line.command(command, seen?.serial);
    const now = this.newest;
    const sameHost = caughtUp && connections === this.line.connections;
    if (answer.rejected?.cause !== "too_late" || sameHost || !seen || !now) return answer;
    const since = now.view.history.slice(seen.view.history.length).map((m) => JSON.stringify(m));
    const sameRound = now.round === seen.round;
    if (sameRound && since.includes(JSON.stringify(command.move)))
      return { ...answer, rejected: null, page: null };
    const unchanged = sameRound && !since.length && now.finished === seen.finished;
    return unchanged || command.type === "say" ? this.send(command, now) : answer;
  }

  /** @param {Command} command */
  async act(command) {
    const salt = command.type === "rematch" && this.lobby && this.fairness.salt(this.lobby);
    const { page } = await this.send(salt ? { ...command, salt } : command, this.shown?.now);
    if (!page) return;
    this.pace.skip();
    this.tell(page, true);
    announce([page]);
  }
}

/**
 * The same frame with the hands in order of suit, the colours alternating, and trumps last.
 * @param {Frame} frame
 * @returns {Frame}
 */
function bySuit(frame) {
  /** @param {number} card */
  const order = (card) => (card % 4 === frame.trump ? 4 : [0, 1, 3, 2][card % 4]);
  const hands = frame.hands.map((hand) =>
    typeof hand === "number" ? hand : [...hand].sort((one, other) => order(one) - order(other)),
  );
  return { ...frame, hands };
}
