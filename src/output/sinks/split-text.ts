// Writes the valid records, or the others, as they were read and under their input's header.
import { VALID } from "../../core/verdicts.js";
import { stringBytes } from "../../io/bytes.js";
import { BYTE_ORDER_MARK } from "../../io/lines.js";
import type { Decoding } from "../../io/text.js";
import type { BoardFile } from "../../run/board-file.js";
import { EVERY_VERDICT, type Results, type Sink } from "../../run/results.js";
import type { Destination } from "./destination.js";
import type { Half } from "./half.js";

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

export class TextSplit implements Sink {
  readonly wanted = EVERY_VERDICT;
  readonly #destination: Destination;
  readonly #takesValid: boolean;
  readonly #isOneTable: boolean;
  /** Present where the output has the first input's encoding. */
  #decoding: Decoding | undefined;
  /** The latest input's, once there is one. */
  #header: string | undefined;
  /** Whether the last thing written lacks a line end. */
  #isMidLine = false;

  constructor(destination: Destination, half: Half, isOneTable: boolean) {
    this.#isOneTable = isOneTable;
    this.#destination = destination;
    this.#takesValid = half === "valid";
  }

  #add(utf8: Uint8Array): void {
    this.#destination.add(this.#decoding?.encode?.(utf8) ?? utf8);
  }

  #write(bytes: Uint8Array): void {
    if (this.#isMidLine) this.#add(Uint8Array.of(LINE_FEED));
    this.#add(bytes);
    this.#isMidLine = bytes.at(-1) !== LINE_FEED && bytes.at(-1) !== CARRIAGE_RETURN;
  }

  /** A header is written again only when it differs from the one before, and never within one table. */
  begin({ header, decoding, isOneOfMany }: BoardFile): void {
    if (this.#header === undefined) {
      // Windows-1252 may lack the characters of a later input.
      if (!isOneOfMany || decoding?.encoding?.startsWith("utf")) this.#decoding = decoding;
      if (header?.hasMark) this.#add(stringBytes(BYTE_ORDER_MARK));
    } else if (this.#isOneTable) return;
    const text = header?.text ?? "";
    if (text !== "" && text !== this.#header) this.#write(stringBytes(text));
    this.#header = text;
  }

  take({ count, verdicts, records }: Results): void {
    for (let index = 0; index < count; index++) {
      let end = index;
      while (end < count && (verdicts[end] === VALID) === this.#takesValid) end++;
      while (index < end) {
        const adjacent = records.adjacent?.(index, end) ?? { bytes: records.bytes(index), count: 1 };
        this.#write(adjacent.bytes);
        index += adjacent.count;
      }
    }
  }
}
