// Repeats and overlaps, across all the inputs of a run.
import { GridcheckError } from "../core/errors.js";
import { VALID, verdictOf } from "../core/verdicts.js";
import type { Plan } from "../detect/plan.js";
import { ENTRY_WORDS, type SeenSet } from "../engine/engine.js";
import { KEY_WORDS, MAX_BATCH_RECORDS } from "../engine/workspace.js";
import type { Records } from "../read/batch.js";
import type { BoardFile } from "./board-file.js";
import { checkers } from "./checkers.js";
import type { Judged } from "./judge.js";
import type { Origin } from "./summary.js";

const OVERLAP = verdictOf("overlap");

export class SeenBoards {
  readonly #set: SeenSet;
  readonly #entries = new Uint32Array(MAX_BATCH_RECORDS * ENTRY_WORDS);
  readonly #indices = new Int32Array(MAX_BATCH_RECORDS);
  /** For each record of the latest batch, the entry that it matches or -1, and by which of its keys. */
  readonly #matches = new Int32Array(MAX_BATCH_RECORDS);
  readonly #matchedKeys = new Int32Array(MAX_BATCH_RECORDS);
  /** The latest input's. */
  #plan: Plan | undefined;
  /** Entries are numbered in order, so where each input's entries begin tells which input one came from. */
  readonly #inputs: { name: string; firstEntry: number }[] = [];
  #size = 0;
  /** Entries below this come from the files to compare against. */
  #against = 0;

  constructor(set: SeenSet) {
    this.#set = set;
  }

  beginInput({ name, plan }: BoardFile): void {
    this.#plan = plan;
    this.#inputs.push({ name, firstEntry: this.#size });
  }

  /** Makes a match with anything seen so far an overlap. */
  sealAgainst(): void {
    this.#against = this.#size;
  }

  /** Lists the records that have this one of their keys, and returns how many they are. */
  #gather({ count, keys }: Judged, key: number, records: Records, recordsBefore: number): number {
    const [entries, stride] = [this.#entries, keys!.length / count];
    let queries = 0;
    for (let index = 0, from = key * KEY_WORDS; index < count; index++, from += stride) {
      const at = queries * ENTRY_WORDS;
      let bits = 0;
      for (let word = 0; word < KEY_WORDS; word++) bits |= entries[at + word] = keys![from + word]!;
      if (bits === 0) continue;
      entries[at + KEY_WORDS] = recordsBefore + index + 1;
      entries[at + KEY_WORDS + 1] = records.line(index) ?? 0;
      this.#indices[queries++] = index;
    }
    return queries;
  }

  /** Fails the valid records with a key that was seen before. With `remember`, the other keys are seen from now on. */
  mark(batch: Judged, records: Records, recordsBefore: number, remember: boolean): void {
    const { count, verdicts, counts, keys } = batch;
    if (Math.max(recordsBefore + count, records.line(count - 1) ?? 0) >= 2 ** 32) {
      throw new GridcheckError("past-limit", "comparing records is limited to inputs of 4,294,967,295 lines");
    }
    const { kind, notation } = this.#plan!;
    this.#matches.fill(-1, 0, count);
    for (let key = 0; key < keys!.length / count / KEY_WORDS; key++) {
      const queries = this.#gather(batch, key, records, recordsBefore);
      const answers = this.#set.lookUp(this.#entries.subarray(0, queries * ENTRY_WORDS), remember);
      const repeated = verdictOf(checkers[kind].repeatCode?.(notation, key) ?? "repeated");
      for (let query = 0; query < queries; query++) {
        const [entry, index] = [answers[query]!, this.#indices[query]!];
        if (entry < 0) this.#size += Number(remember);
        if (entry < 0 || verdicts[index] !== VALID) continue;
        const verdict = entry < this.#against ? OVERLAP : repeated;
        verdicts[index] = verdict;
        this.#matches[index] = entry;
        this.#matchedKeys[index] = key;
        counts[VALID]!--;
        counts[verdict] = (counts[verdict] ?? 0) + 1;
      }
    }
  }

  /** For a record of the latest batch that failed here: the earlier record, and which key they share. */
  match(index: number): { earlier: Origin; key: number } | undefined {
    const entry = this.#matches[index]!;
    if (entry < 0) return undefined;
    const [record, line] = this.#set.origin(entry);
    const { name } = this.#inputs.findLast(({ firstEntry }) => firstEntry <= entry)!;
    return { earlier: { input: name, ...(line ? { line } : {}), record: record! }, key: this.#matchedKeys[index]! };
  }
}
