// Takes judged batches in order, and keeps the run's counts, findings and hints.
import { sum } from "../boards/lists.js";
import type { Rules } from "../boards/rules.js";
import { addCounts, faultCode, isMalformed, totalsOf, VALID, verdictCodes } from "../boards/verdicts.js";
import type { Engine } from "../engine/engine.js";
import { type BoardFile, notationsOf } from "../run/board-file.js";
import { type Account, summarizeInput } from "../run/account.js";
import { readFields } from "../run/explain.js";
import { explainRecord, type Failure } from "../run/results.js";
import { Hints } from "./hints.js";
import { holdsAny } from "../run/judge.js";
import type { JudgedBatch } from "../run/judged-batches.js";
import type { SeenBoards } from "../run/seen.js";
import type { Summary } from "../run/summary.js";
import { rulesOf, type Task } from "../run/task.js";

export const EVERY_VERDICT = -1;
const EVERY_FAULT = ~(1 << VALID);

export interface LedgerOptions {
  seen: SeenBoards | undefined;
  distinct: boolean;
  failFast: boolean;
  /** How many failures `onFailure` wants. The rest are only counted. */
  mostFailures: number;
  onFailure?: (failure: Failure) => void;
}

export class Ledger {
  readonly #engine: Engine;
  readonly #task: Task;
  readonly #options: LedgerOptions;
  readonly #accounts: Account[] = [];
  readonly #counts: number[] = [];
  readonly #clues: Record<number, number> = {};
  readonly #hints = new Hints();
  #failuresWanted: number;

  constructor(engine: Engine, task: Task, options: LedgerOptions) {
    this.#engine = engine;
    this.#task = task;
    this.#options = options;
    this.#failuresWanted = options.onFailure ? options.mostFailures : 0;
  }

  get records(): number {
    return sum(this.#counts);
  }

  get hasFailures(): boolean {
    return this.records > (this.#counts[VALID] ?? 0);
  }

  /** A bit for each verdict whose records still need looking at. */
  get wanted(): number {
    if (this.#options.seen) return EVERY_VERDICT;
    return this.#failuresWanted > 0 || this.#options.failFast ? EVERY_FAULT : this.#hints.wanted;
  }

  beginFile(file: BoardFile): void {
    this.#accounts.push({ file, records: 0, correct: file.fields.slice(1).map(() => 0) });
    this.#options.seen?.beginInput(file.name);
  }

  /** The batch as far as its first failure. */
  #cutShort(batch: JudgedBatch, file: BoardFile): JudgedBatch {
    const index = batch.verdicts.findIndex((verdict) => verdict !== VALID);
    if (index < 0) return batch;
    const counts = [index];
    counts[batch.verdicts[index]!] = 1;
    const [, ...solutions] = readFields(
      batch.records!.fields(index),
      notationsOf(file),
      rulesOf(this.#task, file.notation, batch.shape),
    );
    return { ...batch, count: index + 1, counts, correct: solutions.map(({ fault }) => index + Number(!fault)) };
  }

  #examine(
    { shape, verdicts, records }: JudgedBatch,
    index: number,
    { file, records: before }: Account,
    rules: Rules,
  ): void {
    const verdict = verdicts[index]!;
    const code = faultCode(verdict);
    const fields = records!.fields(index);
    if (this.#hints.wanted & (1 << verdict)) this.#hints.add(code, { fields, notations: notationsOf(file), shape });
    if (this.#failuresWanted-- <= 0) return;
    const line = records!.line(index);
    const [input, record] = [file.name, before + index + 1];
    const origin = line === undefined ? { input, record } : { input, line, record };
    const isMatch = code === "repeated" || code === "overlap";
    const match = isMatch ? { earlier: this.#options.seen!.earlier(index), symmetry: this.#task.symmetry } : undefined;
    this.#options.onFailure!(explainRecord(this.#engine, rules, file, { origin, fields, code, match }));
  }

  /** Returns the part of the batch that was counted, with its final verdicts. */
  add(whole: JudgedBatch): JudgedBatch {
    const { seen, distinct, failFast } = this.#options;
    const account = this.#accounts.at(-1)!;
    seen?.mark(whole, whole.records!, account.records, distinct);
    const batch = failFast ? this.#cutShort(whole, account.file) : whole;
    const { count, counts, verdicts, clues } = batch;

    const toExamine = (): number => (this.#failuresWanted > 0 ? EVERY_FAULT : this.#hints.wanted);
    if (holdsAny(batch, toExamine())) {
      const rules = rulesOf(this.#task, account.file.notation, batch.shape);
      for (let index = 0; index < count; index++)
        if (toExamine() & (1 << verdicts[index]!)) this.#examine(batch, index, account, rules);
    }
    for (let index = 0; clues && index < count; index++) {
      if (!isMalformed(verdicts[index]!)) this.#clues[clues[index]!] = (this.#clues[clues[index]!] ?? 0) + 1;
    }
    addCounts(this.#counts, counts);
    addCounts(account.correct, batch.correct);
    account.records += count;
    return batch;
  }

  summarize(): Pick<Summary, "records" | "valid" | "invalid" | "malformed" | "codes" | "hints" | "inputs" | "clues"> {
    const counts = this.#counts;
    return {
      records: this.records,
      ...totalsOf(counts),
      codes: Object.fromEntries(
        verdictCodes.flatMap((code, verdict) =>
          verdict !== VALID && counts[verdict] ? [[code, counts[verdict]]] : [],
        ),
      ),
      hints: this.#hints.list(this.#task),
      inputs: this.#accounts.map((account) => summarizeInput(account, this.#task)),
      ...(this.#task.stats && { clues: this.#clues }),
    };
  }
}
