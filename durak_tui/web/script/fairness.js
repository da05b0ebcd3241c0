// A deal that can be checked: the host's commitments, this seat's salts, and the check itself.

/** @import { BoutEnded, Dealt, Lobby, RoundEnded, Update } from "./frames.js" */
import { sha256 } from "./sha256.js";
import { recall, remember } from "./store.js";

/** @typedef {{dealt: Dealt, bouts: BoutEnded[], ended?: RoundEnded}} SeenRound */

/** @type {(these: string[], those: string[]) => boolean} */
const alike = (these, those) => String([...these].sort()) === String([...those].sort());

/**
 * Whether the seed shuffles the cards as this seat saw them dealt and drawn.
 * @param {string} seed
 * @param {SeenRound} round
 */
function fits(seed, { dealt, bouts, ended }) {
  if (!ended) return false;
  const { hands, stock } = ended.setup;
  const number = dealt.redeals ? `${dealt.round}.${dealt.redeals}` : dealt.round;
  const cards = [...hands.flat(), ...stock]
    .map((card) => `${sha256(`durak/${number}/${card}/${seed}`)}${card}`)
    .sort()
    .map((keyed) => keyed.slice(64));
  const seats = hands.length;
  const [turned, ...rest] = cards.splice(6 * seats);
  const handsFit = hands.every((hand, seat) => {
    const own = cards.filter((_, at) => (at + dealt.dealer + 1) % seats === seat);
    return alike(hand, own) && alike(dealt.hands[seat] ?? own, own);
  });
  if (!handsFit || String(stock) !== String(turned ? [...rest, turned] : [])) return false;
  // The turned-up card is left out, as it may have been exchanged.
  return bouts
    .flatMap((bout) => bout.draws)
    .every(({ count, cards }) =>
      rest.splice(0, count).every((card) => cards?.includes(card) ?? true),
    );
}

export class Fairness {
  /** @type {SeenRound[]} */
  rounds = [];
  /** With these, `durak-tui verify` repeats the last check. */
  flags = "";

  /** @param {() => string} secret That of the seat. */
  constructor(secret) {
    this.secret = secret;
  }

  /**
   * The first commitment that was seen for the lobby's series, which is the one to hold it to.
   * @param {Lobby} lobby
   */
  pledge({ commitment, series }) {
    const key = `${this.secret()}${series}`;
    if (commitment && !recall("pledges", key)) remember("pledges", key, { commitment });
    return recall("pledges", key);
  }

  /**
   * The salt for the next series. There is none if another of the player's devices has given one.
   * @param {Lobby} lobby
   */
  salt(lobby) {
    const pledge = this.pledge(lobby);
    if (pledge && !pledge.salt && !lobby.salted) {
      const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
      pledge.salt = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
      remember("pledges", `${this.secret()}${lobby.series}`, pledge);
    }
    return pledge?.salt;
  }

  /** @param {Update} update */
  see({ events }) {
    for (const event of events) {
      const round = this.rounds.at(-1);
      if (event.type === "began") this.rounds = [];
      else if (event.type === "dealt") this.rounds.push({ dealt: event, bouts: [] });
      else if (event.type === "bout_ended") round?.bouts.push(event);
      else if (event.type === "round_ended" && round) round.ended = event;
    }
  }

  /**
   * @param {string} file The host's, of the series that has just ended.
   * @param {Lobby} lobby
   * @returns {string} A `DealCheck`, or "" if no commitment to that series was seen.
   */
  check(file, lobby) {
    const series = (lobby.series ?? 0) - Number(lobby.stage !== "playing");
    const pledge = recall("pledges", `${this.secret()}${series}`);
    if (!pledge) return "";
    this.flags = `--commitment ${pledge.commitment}${pledge.salt ? ` --salt ${pledge.salt}` : ""}`;
    /** @type {{seed: string}} */
    const { seed } = JSON.parse(file.slice(0, file.indexOf("\n")));
    const [secret, ...salts] = seed.split("/");
    if (sha256(secret) !== pledge.commitment) return "other_secret";
    if (pledge.salt && !salts.includes(pledge.salt)) return "salt_missing";
    const people = lobby.chairs.filter((chair) => !chair?.bot).length;
    if (salts.length > people || String(salts) !== String([...salts].sort())) return "extra_salts";
    if (!this.rounds.every((round) => fits(seed, round))) return "other_cards";
    return pledge.salt ? "fair" : "unsalted";
  }
}
