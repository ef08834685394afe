import { ENTRY_WORDS, type SeenSet } from "../engine.js";
import { seenSetFull } from "../seen-limit.js";
import { KEY_WORDS } from "../workspace.js";
import type { Kernels } from "./exports.js";

/** 2.8 GB, within a module's 4. */
const MAX_BOARDS = 100_000_000;

/** assembly/seen.ts. Its memory grows, which empties old views, so each use makes its own. */
export class WasmSeenSet implements SeenSet {
  readonly #kernels: Kernels;
  readonly #most: number;

  constructor(kernels: Kernels, most = MAX_BOARDS) {
    this.#kernels = kernels;
    this.#most = most;
  }

  lookUp(entries: Uint32Array, add: boolean): Int32Array {
    const { memory, QUERIES, ANSWERS } = this.#kernels;
    const count = entries.length / ENTRY_WORDS;
    new Uint32Array(memory.buffer, QUERIES.value, entries.length).set(entries);
    if (!this.#kernels.lookUp(count, add, this.#most)) throw seenSetFull(this.#most);
    return new Int32Array(memory.buffer, ANSWERS.value, count);
  }

  origin(entry: number): Uint32Array {
    const { memory, ENTRIES } = this.#kernels;
    return new Uint32Array(memory.buffer, ENTRIES.value + (entry * ENTRY_WORDS + KEY_WORDS) * 4, 2).slice();
  }
}
