// The values of picked fields, taken from where the scanner found them.
import { exactNumber } from "../../core/values.js";
import { FIELD_SPAN_WORDS } from "../../engine/workspace.js";
import { byteString, isAscii, readable } from "../../io/bytes.js";
import { parse } from "../../io/json/syntax.js";
import { trimmed } from "../../io/lines.js";
import type { PickedValues } from "../setup.js";
import type { TextReader } from "./reader.js";

const [SPACE, QUOTE, APOSTROPHE] = [32, 34, 39];
/** A loop copies so few more quickly than a call does. */
const LONGEST_BY_BYTES = 48;
const Kind = { none: 0, text: 1, json: 2 } as const;

/** Each format has its own way with padding, and a table with an apostrophe before a formula. */
function hasPlainEnds(text: string): boolean {
  if (text === "") return true;
  const first = text.charCodeAt(0);
  const last = text.charCodeAt(text.length - 1);
  if (first <= SPACE || last <= SPACE || first === APOSTROPHE) return false;
  return (first | last) <= 0x7f || trimmed(text, { start: 0, end: text.length }).value === text;
}

export class FieldValues implements PickedValues {
  /** The values alone, end to end, so that little is decoded and none of them keeps more alive. */
  readonly #text: string;
  readonly #starts: Int32Array;
  readonly #kinds: Uint8Array;
  readonly #fields: number;
  readonly #isAscii: boolean;

  /** `spans` has `fields` for each record, and `bytes` starts `offset` into the text that they index. A span that ends at 0 is none. */
  constructor(bytes: Uint8Array, offset: number, spans: Uint32Array, fields: number, { isJson = false }: TextReader) {
    const count = spans.length / FIELD_SPAN_WORDS;
    const [starts, kinds] = [new Int32Array(count + 1), new Uint8Array(count)];
    for (let at = 0; at < count; at++) starts[at + 1] = starts[at]! + spans[2 * at + 1]! - spans[2 * at]!;
    const joined = new Uint8Array(starts[count]!);
    for (let at = 0, to = 0; at < count; at++) {
      let from = spans[2 * at]! - offset;
      if (spans[2 * at + 1] !== 0) kinds[at] = isJson && bytes[from - 1] !== QUOTE ? Kind.json : Kind.text;
      const end = starts[at + 1]!;
      if (end - to > LONGEST_BY_BYTES) joined.set(bytes.subarray(from, from + end - to), to);
      else while (to < end) joined[to++] = bytes[from++]!;
      to = end;
    }
    [this.#text, this.#isAscii] = [byteString(joined), isAscii(joined)];
    [this.#starts, this.#kinds, this.#fields] = [starts, kinds, fields];
  }

  textAt(record: number, field: number): string {
    const at = record * this.#fields + field;
    return this.#text.slice(this.#starts[at], this.#starts[at + 1]);
  }

  at(record: number, field: number): unknown {
    const kind = this.#kinds[record * this.#fields + field];
    const text = this.textAt(record, field);
    if (kind === Kind.json) return text[0] === "[" ? parse(text, true) : exactNumber(text);
    if (kind === Kind.none || !hasPlainEnds(text)) return undefined;
    return this.#isAscii ? text : readable(text);
  }
}
