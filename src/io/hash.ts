// Text as 96 bits, by which the set of things seen tells it from other text.
import { scramble } from "../core/random.js";
import { asUtf8 } from "./bytes.js";

export type Hash = readonly [number, number, number];

/** Half an emoji has no UTF-8, and would be like any other half. */
const LONE_SURROGATE = /\p{Cs}/u;

/** Of its UTF-8, as `writeHash` in assembly/text/hashes.ts. */
export function hashOfText(text: string): Hash {
  const plain = asUtf8(text);
  const bytes = plain !== text && LONE_SURROGATE.test(text) ? `\xff${asUtf8(JSON.stringify(text))}` : plain;
  let a = scramble(~bytes.length);
  let b = bytes.length;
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
