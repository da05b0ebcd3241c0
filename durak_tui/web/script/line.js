// The line to the host. It notices when it is dead, dials again, and repeats what went unanswered.

/** @import { Answer, FromHost } from "./frames.js" */
import { words } from "./dom.js";

export const PROTOCOL = 1;
const PING_EVERY = 10_000;
const PATIENCE = 5000;
const WAITS = [200, 1000, 2000, 3000, 5000];

/** A socket to the server that this page came from, under whatever prefix a proxy gives it. */
export function openSocket() {
  const address = new URL("ws", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return new WebSocket(address);
}

/** Why a server that is well opens no socket: a proxy drops either the Host header or the upgrade. */
export async function whyNoSocket() {
  const answer = await fetch("link", { method: "POST" }).catch(() => null);
  if (answer?.status === 403) return answer.text();
  return answer?.ok ? words.noSockets : "";
}

export class Line {
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {Map<number, {message: object, resolve: (answer: Answer) => void}>} */
  unanswered = new Map();
  lastId = 0;
  /** How many times the host has greeted this page. */
  connections = 0;
  /** Whether the host has told this connection where the table stands. */
  caughtUp = false;
  /** Cancels the question whether the server is there. */
  asking = new AbortController();
  failures = 0;
  /** Whether the host has greeted this connection. */
  up = false;
  /** The host has said not to come back. */
  stopped = false;
  deadline = 0;
  redial = 0;

  /**
   * @param {(again: boolean) => object} hello The greeting; `again` if nobody asked for it.
   * @param {(message: FromHost) => void} hear
   * @param {(cause: string) => void} onDown
   */
  constructor(hello, hear, onDown) {
    this.hello = hello;
    this.hear = hear;
    this.onDown = onDown;
    setInterval(() => this.check(), PING_EVERY);
    // After a phone has slept, its socket looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.check(1500));
    addEventListener("online", () => this.check(1500));
  }

  /** @param {boolean} again */
  async dial(again) {
    this.hangUp();
    this.stopped = false;
    this.expectReply(2 * PATIENCE);
    const { signal } = this.asking;
    // After sockets that failed, Firefox delays each new one by up to a minute.
    const well = !again || (await fetch("health", { signal }).catch(() => null))?.ok;
    if (signal.aborted) return;
    if (!well) return this.dropped();
    const socket = openSocket();
    this.socket = socket;
    socket.onopen = () => {
      socket.onclose = () => this.dropped();
      socket.send(JSON.stringify(this.hello(again)));
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = async () => {
      const cause = again ? await whyNoSocket() : "";
      if (!signal.aborted) this.dropped(cause);
    };
  }

  /** @param {FromHost} message */
  receive(message) {
    clearTimeout(this.deadline);
    this.deadline = 0;
    if (message.type === "welcome") {
      this.up = true;
      this.connections++;
    } else if (message.type === "lobby") {
      this.failures = 0;
    } else if (message.type === "answer") {
      this.unanswered.get(message.id)?.resolve(message);
      this.unanswered.delete(message.id);
    } else if (message.type === "refused" && !message.retry) {
      this.stopped = true;
      this.hangUp();
    }
    this.hear(message);
    // The game comes first, so that a command that is sent again can be judged by it.
    const noGame =
      message.type === "lobby" && (message.stage === "waiting" || message.you === "looking");
    if (this.up && !this.caughtUp && (noGame || message.type === "update")) {
      this.caughtUp = true;
      for (const waiting of this.unanswered.values()) this.send(waiting.message);
    }
  }

  hangUp() {
    clearTimeout(this.deadline);
    clearTimeout(this.redial);
    if (this.socket)
      Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.asking.abort();
    this.asking = new AbortController();
    Object.assign(this, { socket: null, up: false, caughtUp: false, deadline: 0 });
  }

  dropped(cause = "") {
    this.hangUp();
    this.onDown(cause);
    // A little chance keeps a restarted server's guests from all coming back at once.
    const wait = WAITS[Math.min(this.failures++, WAITS.length - 1)] * (1 + Math.random() / 4);
    this.redial = setTimeout(() => this.dial(true), wait);
  }

  /** @param {number} patience In milliseconds. */
  expectReply(patience) {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.dropped(), patience);
  }

  /**
   * Find out whether the line is alive. With a `hurry`, do not wait out a pause in dialling.
   * @param {number} [hurry] How many milliseconds the host has to answer.
   */
  check(hurry) {
    if (this.up) this.send({ type: "ping" }, hurry);
    else if (hurry && !this.stopped) this.dial(true);
  }

  /**
   * Send a message that the host replies to, if the line is up.
   * @param {object} message
   * @param {number} [patience]
   */
  send(message, patience) {
    this.tell(message);
    if (this.up && (patience || !this.deadline)) this.expectReply(patience ?? PATIENCE);
  }

  /** @param {object} message One that gets no reply. */
  tell(message) {
    if (this.up) this.socket?.send(JSON.stringify(message));
  }

  /**
   * Have the host carry out a command, now or once the line is back. It does so only once.
   * @param {object} command
   * @param {number} seen The serial of the snapshot that it was chosen on.
   * @returns {Promise<Answer>}
   */
  command(command, seen = 0) {
    const message = { type: "do", id: ++this.lastId, command, seen };
    if (this.caughtUp) this.send(message);
    return new Promise((resolve) => this.unanswered.set(message.id, { message, resolve }));
  }
}
