// Text as 96 bits, by which the set of things seen tells it from other text.
import { scramble } from "./random.js";

export type Hash = readonly [number, number, number];

/** `bytes` has a character for each byte of the text. As `writeHash` in assembly/text/hashes.ts. */
export function hashOfText(bytes: string): Hash {
  let a = scramble(~bytes.length);
  let b = 0;
  let c = 0;
  for (let at = 0; at < bytes.length; at += 4) {
    let word = 0;
    for (let byte = Math.min(at + 4, bytes.length); byte-- > at;) word = (word << 8) | bytes.charCodeAt(byte);
    a = scramble(a ^ word);
    b = scramble(b + a);
    c = scramble(c ^ b);
  }
  return [scramble(a ^ c), b, c];
}
