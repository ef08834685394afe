// Repeats and overlaps, across all the inputs of a run.
import { GridcheckError } from "../boards/errors.js";
import { VALID, verdictOf } from "../boards/verdicts.js";
import { ENTRY_WORDS, type SeenSet } from "../engine/engine.js";
import { KEY_WORDS, MOST_BATCH_RECORDS } from "../engine/workspace.js";
import type { Records } from "../formats/batch.js";
import type { Judged } from "./judge.js";
import type { Origin } from "./summary.js";

const OVERLAP = verdictOf("overlap");
const REPEATED = verdictOf("repeated");

export class SeenBoards {
  readonly #set: SeenSet;
  readonly #entries = new Uint32Array(MOST_BATCH_RECORDS * ENTRY_WORDS);
  readonly #indices = new Int32Array(MOST_BATCH_RECORDS);
  /** For each record of the latest batch that is a repeat or an overlap, the entry that it matches. */
  readonly #matches = new Int32Array(MOST_BATCH_RECORDS);
  /** Entries are numbered in order, so where each input's entries begin tells which input one came from. */
  readonly #inputs: { name: string; firstEntry: number }[] = [];
  #size = 0;
  /** Entries below this come from the files to compare against. */
  #against = 0;

  constructor(set: SeenSet) {
    this.#set = set;
  }

  beginInput(name: string): void {
    this.#inputs.push({ name, firstEntry: this.#size });
  }

  /** Makes a match with anything seen so far an overlap. */
  sealAgainst(): void {
    this.#against = this.#size;
  }

  /** Fails the valid boards that were seen before. With `remember`, the others are seen from now on. */
  mark({ count, verdicts, counts, keys }: Judged, records: Records, recordsBefore: number, remember: boolean): void {
    if (Math.max(recordsBefore + count, records.line(count - 1) ?? 0) >= 2 ** 32) {
      throw new GridcheckError("past-limit", "comparing boards is limited to inputs of 4,294,967,295 lines");
    }
    const [entries, indices] = [this.#entries, this.#indices];
    let queries = 0;
    for (let index = 0; index < count; index++) {
      if (verdicts[index] !== VALID) continue;
      const at = queries * ENTRY_WORDS;
      for (let word = 0; word < KEY_WORDS; word++) entries[at + word] = keys![index * KEY_WORDS + word]!;
      entries[at + KEY_WORDS] = recordsBefore + index + 1;
      entries[at + KEY_WORDS + 1] = records.line(index) ?? 0;
      indices[queries++] = index;
    }
    const answers = this.#set.lookUp(entries.subarray(0, queries * ENTRY_WORDS), remember);
    for (let query = 0; query < queries; query++) {
      const entry = answers[query]!;
      if (entry < 0) {
        this.#size += Number(remember);
        continue;
      }
      const verdict = entry < this.#against ? OVERLAP : REPEATED;
      verdicts[indices[query]!] = verdict;
      this.#matches[indices[query]!] = entry;
      counts[VALID]!--;
      counts[verdict] = (counts[verdict] ?? 0) + 1;
    }
  }

  /** For a record of the latest batch. */
  earlier(index: number): Origin {
    const entry = this.#matches[index]!;
    const [record, line] = this.#set.origin(entry);
    const { name } = this.#inputs.findLast(({ firstEntry }) => firstEntry <= entry)!;
    return { input: name, ...(line ? { line } : {}), record: record! };
  }
}
