// SHA-256, since a page on plain http has no `crypto.subtle`.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root The standard's constants are the first 32 bits of such fractions. */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {string} text
 * @returns {string} In hex.
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set([...bytes, 0x80]);
  const data = new DataView(padded.buffer);
  data.setUint32(padded.length - 4, 8 * bytes.length);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const w = Array.from({ length: 16 }, (_, at) => data.getInt32(block + 4 * at));
    let next = state;
    ROUNDS.forEach((constant, at) => {
      if (at >= 16) {
        const [x, y] = [w[at - 15], w[at - 2]];
        const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[at - 16] + w[at - 7];
        w[at] = (mixed + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0;
      }
      const [a, b, c, d, e, f, g, h] = next;
      const chosen = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const one = h + chosen + constant + w[at];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      next = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    });
    state = state.map((word, at) => (word + next[at]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
