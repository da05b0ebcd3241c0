// A visit to the table that the link names: looking in, sitting down or watching, and the game.

/** @import { FromHost, Lobby, Refused } from "./frames.js" */
import { Banner } from "./banner.js";
import { byId, words } from "./dom.js";
import { Game } from "./game.js";
import { Line, PROTOCOL } from "./line.js";
import { drawLobby, drawRules, wireInvitation } from "./lobby.js";
import { closeSheets, openSheet } from "./sheets.js";
import { keepSecret, secretOf, store, stored } from "./store.js";

export class Visit {
  window = Math.random().toString(36).slice(2);
  /** @type {Lobby | null} */
  lobby = null;
  watching = false;
  /** The player has asked to give up their seat, so losing it is no trouble. */
  leaving = false;
  /** The host's last words, which explain a line that stays down. */
  goodbye = "";
  /** Why the whole table is waiting, if it is. */
  stalled = "";
  /** A series has ended without this player, who has yet to be told where it is. */
  missed = false;
  banner = new Banner(() => this.line.dial(false));

  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.secret = secretOf(code);
    this.line = new Line(
      (again) => this.hello(again),
      (message) => this.hear(message),
      () => this.banner.soon(this.goodbye || words.reconnecting),
    );
    this.game = new Game(this.line);
    const name = byId("name", HTMLInputElement);
    name.value = stored().name;
    wireInvitation();
    byId("door").addEventListener("submit", (event) => {
      event.preventDefault();
      store({ name: name.value.trim() });
      // Before asking, since the answer may be lost with the seat already ours.
      if (this.secret) keepSecret(code, this.secret);
      this.line.tell({ type: "sit", name: name.value.trim() });
    });
    byId("watch").addEventListener("click", () => this.watch());
    byId("start").addEventListener("click", () => this.arrange({ type: "start" }));
    for (const id of ["leave", "close-table"]) {
      byId(id).addEventListener("click", () => {
        this.leaving = this.line.up;
        this.line.tell({ type: "leave" });
      });
    }
    this.line.dial(false);
  }

  /** @param {boolean} again */
  hello(again) {
    const { code, secret, window } = this;
    const language = document.documentElement.lang;
    return {
      type: "hello",
      protocol: PROTOCOL,
      code,
      secret,
      window,
      again,
      language,
      link: location.href,
    };
  }

  watch() {
    this.watching = true;
    this.line.tell({ type: "watch" });
  }

  /** @param {object} change */
  arrange(change) {
    this.game.once(() => this.line.command(change));
  }

  /** @param {FromHost} message */
  hear(message) {
    switch (message.type) {
      case "welcome":
        this.secret = message.secret;
        if (this.watching) this.watch();
        break;
      case "lobby":
        this.showLobby(message);
        break;
      case "update":
        if (!this.game.afterwards.isOpen) byId("game").hidden = false;
        byId("lobby").hidden = true;
        this.game.receive(message);
        this.banner.show(message.page.stalled);
        this.stalled = message.page.stalled;
        if (this.missed) openSheet("menu");
        this.missed = false;
        break;
      case "earlier_file":
        this.offerEarlier(message);
        break;
      case "file":
        this.game.keep(message.text);
        this.line.tell({ type: "kept" });
        break;
      case "refused":
        this.refused(message);
    }
  }

  /** @param {{ seed: string, text: string }} file */
  offerEarlier({ seed, text }) {
    const saved = () => this.line.tell({ type: "kept", seed });
    if (this.game.afterwards.offerEarlier(seed, text, saved)) this.missed = true;
  }

  /** @param {Lobby} lobby */
  showLobby(lobby) {
    const removed = typeof this.lobby?.you === "number" && lobby.you === "looking";
    this.lobby = lobby;
    this.goodbye = "";
    this.banner.show(removed ? words.removed : this.stalled);
    byId("front").hidden = true;
    this.game.clocks.seconds = lobby.clock ?? 1;
    drawRules(lobby);
    if (typeof lobby.you === "number") {
      this.watching = false;
      store({ last: this.code });
    }
    // Whoever is in the game is about to be sent it.
    if (lobby.stage !== "waiting" && (lobby.you !== "looking" || this.watching)) return;
    drawLobby(lobby, (change) => this.arrange(change));
    const opening = byId("lobby").hidden;
    byId("lobby").hidden = false;
    if (opening) scrollTo(0, 0);
    if (opening && !stored().name) byId("name").focus({ preventScroll: true });
  }

  /** @param {Refused} refusal */
  refused({ reason, retry, text }) {
    this.goodbye = text;
    if (retry) return;
    const { leaving } = this;
    Object.assign(this, { watching: false, leaving: false, lobby: null });
    // In mid-game a wrong code may only mean that the host has opened another table for now.
    const ended = ["table_closed", "table_expired"].includes(reason);
    const gone = ended || (reason === "wrong_code" && !this.game.shown);
    if (gone || reason === "removed") store({ last: "" });
    if (leaving && reason === "removed") return this.line.dial(false);
    if (leaving) return location.replace(location.pathname);
    closeSheets();
    this.game.redraw();
    this.game.clocks.set([]);
    byId("lobby").hidden = true;
    byId("front").hidden = this.game.shown !== null;
    if (gone) this.banner.show(text);
    else this.banner.show(text, reason === "second_window" ? words.playHere : words.tryAgain);
  }
}
