// A visit to the table that the link names: looking in, sitting down or watching, and the game.

/** @import { FromHost, Lobby, Refused } from "./frames.js" */
import { Banner } from "./banner.js";
import { byId, words } from "./dom.js";
import { Fairness } from "./fairness.js";
import { Game } from "./game.js";
import { Line, PROTOCOL } from "./line.js";
import { drawLobby, drawRules, showLink } from "./lobby.js";
import { closeSheets, openSheet } from "./sheets.js";
import { dashed, plain, recall, remember, store, stored } from "./store.js";

export class Visit {
  window = Math.random().toString(36).slice(2);
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {{type: "sit" | "watch", name?: string} | null} To ask for whenever the line is up. */
  wish = null;
  /** The player has asked to give up their seat, so losing it is no trouble. */
  leaving = false;
  /** The host's last words, which explain a line that stays down. */
  goodbye = "";
  /** Why the whole table is waiting, if it is. */
  stalled = "";
  /** A series has ended without this player, who has yet to be told where it is. */
  missed = false;
  banner = new Banner(() => this.line.dial(false));

  fairness = new Fairness(() => this.secret ?? "");

  /**
   * @param {string} code
   * @param {() => void} onFront Called when the front page comes into sight.
   */
  constructor(code, onFront) {
    this.code = code;
    this.onFront = onFront;
    this.secret = recall("seats", code);
    this.line = new Line(
      (again) => this.hello(again),
      (message) => this.hear(message),
      (cause) => this.banner.soon(cause || this.goodbye || words.reconnecting),
    );
    this.game = new Game(this.line, this.fairness);
    const name = byId("name", HTMLInputElement);
    name.value = stored().name;
    if (recall("watching", code)) this.wish = { type: "watch", name: name.value || undefined };
    byId("door").addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask("sit");
    });
    byId("watch").addEventListener("click", () => this.ask("watch"));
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
      member: stored().member || undefined,
      language,
      link: location.href,
    };
  }

  /** @param {"sit" | "watch"} type */
  ask(type) {
    const name = byId("name", HTMLInputElement).value.trim();
    if (name) store({ name });
    this.wish = { type, name: name || undefined };
    if (this.line.up) this.sendWish();
    else this.banner.show(words.notSent);
  }

  sendWish() {
    if (!this.wish || !this.lobby) return;
    const salt = this.wish.type === "sit" ? this.fairness.salt(this.lobby) : undefined;
    this.line.tell({ ...this.wish, salt });
  }

  /** @param {{type: string}} change */
  arrange(change) {
    if (change.type === "fill") this.line.command(change);
    else this.game.hand.once(() => this.line.command(change));
  }

  /** @param {string} code The table's, in place of one that was changed or only led here. */
  moveTo(code) {
    if (this.secret) remember("seats", code, this.secret);
    if (plain(code) === plain(this.code)) return;
    remember("tables", this.code);
    this.code = code;
    history.replaceState(history.state, "", `#${dashed(code)}`);
  }

  /** @param {FromHost} message */
  hear(message) {
    switch (message.type) {
      case "welcome":
        // It is kept at once, since the answer to sitting down may be lost with the seat ours.
        this.secret = message.secret;
        this.moveTo(message.code ?? this.code);
        break;
      case "lobby":
        this.showLobby(message);
        break;
      case "update":
        if (!this.game.afterwards.isOpen) byId("game").hidden = false;
        byId("lobby").hidden = true;
        this.fairness.see(message);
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
        this.game.keep(
          message.text,
          this.lobby ? this.fairness.check(message.text, this.lobby) : "",
        );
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
    const handover = lobby.handover !== this.lobby?.handover && lobby.page.handover;
    this.lobby = lobby;
    this.goodbye = "";
    this.banner.show(removed ? words.removed : this.stalled);
    byId("front").hidden = true;
    this.moveTo(lobby.code ?? this.code);
    this.game.showLobby(lobby, this.code);
    drawRules(lobby);
    if (handover) showLink("handing", handover);
    remember("watching", this.code, lobby.you === "watching");
    if (typeof lobby.you === "number") this.seated(lobby, lobby.you);
    else if (!this.line.caughtUp) this.sendWish();
    // Whoever is in the game is about to be sent it.
    if (lobby.stage !== "waiting" && (lobby.you !== "looking" || this.wish?.type === "watch"))
      return;
    drawLobby(lobby, (change) => this.arrange(change));
    const opening = byId("lobby").hidden;
    byId("lobby").hidden = false;
    if (opening) scrollTo(0, 0);
    byId("name", HTMLInputElement).readOnly = Boolean(stored().member);
    if (opening && !stored().name) byId("name").focus({ preventScroll: true });
  }

  /**
   * @param {Lobby} lobby
   * @param {number} seat
   */
  seated(lobby, seat) {
    this.wish = null;
    const names = lobby.page.chairs.flatMap((chair) => chair?.name ?? []);
    // A member's tables are in the club's own lists.
    if (!lobby.chairs[seat]?.member)
      remember("tables", this.code, `${names.join(", ")} · ${lobby.page.about}`);
    this.fairness.pledge(lobby);
    // An opener is seated before they have seen the commitment, as are all in a later lobby.
    const salt = lobby.stage === "waiting" && !lobby.salted && this.fairness.salt(lobby);
    if (salt) this.line.tell({ type: "sit", name: lobby.chairs[seat]?.name, salt });
  }

  /** @param {Refused} refusal */
  refused({ reason, retry, text }) {
    this.goodbye = text;
    if (retry) return;
    if (reason === "signed_out") store({ member: "" });
    if (reason === "club_link") {
      history.replaceState(null, "", location.pathname);
      byId("front").hidden = false;
      this.onFront();
      return dispatchEvent(new CustomEvent("club-link", { detail: this.code }));
    }
    const { leaving } = this;
    Object.assign(this, { wish: null, leaving: false, lobby: null });
    remember("watching", this.code);
    // In mid-game a wrong code may only mean that the host has opened another table for now.
    const ended = ["table_closed", "table_expired"].includes(reason);
    const shut = ["removed", "link_changed"].includes(reason);
    const gone = ended || shut || (reason === "wrong_code" && !this.game.shown);
    if (gone) remember("tables", this.code);
    if (gone && plain(stored().last) === plain(this.code)) store({ last: "" });
    // The link now says why it cannot be sat at or watched.
    const look = ["table_full", "series_over"].includes(reason);
    if (look || (leaving && reason === "removed")) return this.line.dial(false);
    if (leaving) return location.replace(location.pathname);
    closeSheets();
    this.game.redraw();
    this.game.clocks.set([]);
    byId("lobby").hidden = true;
    byId("front").hidden = this.game.shown !== null;
    this.onFront();
    if (gone) this.banner.show(text);
    else this.banner.show(text, reason === "second_window" ? words.playHere : words.tryAgain);
  }
}
