// Tells a player who has looked away that it is their turn.

import { byId, words } from "./dom.js";

/** A turn that follows the player's last one within so many milliseconds needs no bell. */
const ATTENTIVE = 4000;
const TITLE = document.title;

const ICON = byId("icon", HTMLLinkElement);
const PLAIN_ICON = ICON.href;

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let awake;

/** Keep the screen on. Only an https page may ask, and Safari grants it only from a gesture. */
function stayAwake() {
  if (document.hidden || awake) return;
  const forget = () => {
    awake = undefined;
    return null;
  };
  awake = navigator.wakeLock?.request("screen").catch(forget);
  awake?.then((lock) => lock?.addEventListener("release", forget));
}

/** @param {number} games How many are waiting for this player, to show in the tab's title and icon. */
export function markTab(games) {
  const title = games ? `● ${words.yourMove}${games > 1 ? ` (${games})` : ""} · ${TITLE}` : TITLE;
  if (title === document.title) return;
  document.title = title;
  ICON.href = games ? PLAIN_ICON.replace("icon.svg", "your-move.svg") : PLAIN_ICON;
}

export class Signal {
  yours = false;
  lastTurn = 0;
  /** @type {AudioContext | undefined} A browser lets a page make sound only after a touch. */
  audio;

  /** @param {() => boolean} mayRing */
  constructor(mayRing) {
    this.mayRing = mayRing;
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
    for (const type of ["click", "keyup"]) {
      addEventListener(type, () => {
        this.audio ??= new AudioContext();
        this.audio.resume();
        stayAwake();
      });
    }
  }

  /** @param {boolean} yours Whether the table waits for this player. */
  set(yours) {
    const idle = document.hidden || Date.now() - this.lastTurn > ATTENTIVE;
    if (yours && !this.yours && idle && this.mayRing()) this.ring();
    if (yours || this.yours) this.lastTurn = Date.now();
    this.yours = yours;
    markTab(Number(yours));
  }

  ring() {
    const audio = this.audio;
    if (!audio) return;
    navigator.vibrate?.(60);
    [660, 880].forEach((frequency, at) => {
      const start = audio.currentTime + 0.11 * at;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.35);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.35);
    });
  }
}
