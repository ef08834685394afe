// Text as 96 bits, by which the set of things seen tells it from other text.
import { scramble } from "./random.js";

export type Hash = readonly [number, number, number];

export function hashOfText(text: string): Hash {
  let a = scramble(~text.length);
  let b = 0;
  let c = 0;
  for (let at = 0; at < text.length; at += 2) {
    a = scramble(a ^ text.charCodeAt(at) ^ (at + 1 < text.length ? text.charCodeAt(at + 1) << 16 : 0));
    b = scramble(b + a);
    c = scramble(c ^ b);
  }
  return [scramble(a ^ c), b, c];
}
