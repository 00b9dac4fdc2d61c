/** SHA-256 (FIPS 180-4). Browsers keep their own from plain-http pages, such as those on a home network. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number) => {
  for (let divisor = 2; divisor < number; divisor++) if (number % divisor === 0) return false;
  return true;
});
/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The digest as eight 32-bit words. @param {string} text */
export function sha256Words(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  let state = INITIAL;
  for (let block = 0; block < padded.length; block += 64) {
    const schedule = Array.from({ length: 16 }, (_, index) => message.getUint32(block + 4 * index));
    for (let index = 16; index < 64; index++) {
      const [early, late] = [schedule[index - 15], schedule[index - 2]];
      const first = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
      const second = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
      schedule.push((schedule[index - 16] + first + schedule[index - 7] + second) >>> 0);
    }
    const mixed = schedule.reduce(([a, b, c, d, e, f, g, last], word, index) => {
      const chosen = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const carried = last + chosen + ROUNDS[index] + word;
      const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(carried + majority) >>> 0, a, b, c, (d + carried) >>> 0, e, f, g];
    }, state);
    state = state.map((word, index) => (word + mixed[index]) >>> 0);
  }
  return state;
}

/** The digest in hex. @param {string} text */
export function sha256(text) {
  return sha256Words(text)
    .map((word) => word.toString(16).padStart(8, "0"))
    .join("");
}
