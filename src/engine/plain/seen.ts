import { ENTRY_WORDS, type SeenSet } from "../engine.js";
import { seenSetFull } from "../seen-limit.js";
import { KEY_WORDS } from "../workspace.js";

/** A Map holds no more than 2^24 keys. */
const MAX_BOARDS = 16_000_000;

export class PlainSeenSet implements SeenSet {
  readonly #numbers = new Map<string, number>();
  readonly #origins: number[] = [];
  readonly #most: number;

  constructor(most = MAX_BOARDS) {
    this.#most = most;
  }

  lookUp(entries: Uint32Array, add: boolean): Int32Array {
    return Int32Array.from({ length: entries.length / ENTRY_WORDS }, (_, index) => {
      const entry = entries.subarray(index * ENTRY_WORDS, (index + 1) * ENTRY_WORDS);
      const key = entry.subarray(0, KEY_WORDS).join();
      const earlier = this.#numbers.get(key);
      if (earlier !== undefined || !add) return earlier ?? -1;
      if (this.#numbers.size === this.#most) throw seenSetFull(this.#most);
      this.#numbers.set(key, this.#numbers.size);
      this.#origins.push(...entry.subarray(KEY_WORDS));
      return -1;
    });
  }

  origin(entry: number): Uint32Array {
    return Uint32Array.from(this.#origins.slice(entry * 2, entry * 2 + 2));
  }
}
