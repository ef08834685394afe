// The ids by which answers meet their puzzles. Only their hashes are held.
import { canonical } from "../../core/canonical.js";
import type { Field } from "../../core/fields.js";
import { range } from "../../core/lists.js";
import { ENTRY_WORDS, type SeenSet } from "../../engine/engine.js";
import { KEY_WORDS, MAX_BATCH_RECORDS } from "../../engine/workspace.js";
import { hashOfText } from "../../io/hash.js";
import type { Batch, Records } from "../../read/batch.js";

export function idsIn(records: Records, field: Field, indices: readonly number[]): string[] {
  return records.pick([field], indices)[0]!.map((value) => canonical(value));
}

/** Numbers ids from 0, in the order in which they first come. */
export class Ids {
  size = 0;
  readonly #set: SeenSet;
  readonly #entries = new Uint32Array(MAX_BATCH_RECORDS * ENTRY_WORDS);

  constructor(set: SeenSet) {
    this.#set = set;
  }

  /** For each record of a batch. -1 where it has no id. */
  numbersOf({ records, count }: Batch, field: Field): Int32Array {
    const [ids, entries] = [idsIn(records, field, range(count)), this.#entries];
    let end = 0;
    for (const id of ids) {
      if (id === "") continue;
      const hash = hashOfText(id);
      for (let word = 0; word < KEY_WORDS; word++) entries[end + word] = hash[word]!;
      end += ENTRY_WORDS;
    }
    const earlier = this.#set.lookUp(entries.subarray(0, end), true);
    const numbers = new Int32Array(count).fill(-1);
    for (let index = 0, query = 0; index < count; index++)
      if (ids[index] !== "") numbers[index] = earlier[query++]! < 0 ? this.size++ : earlier[query - 1]!;
    return numbers;
  }
}
