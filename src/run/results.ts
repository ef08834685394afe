// What a run yields, and what takes it.
import { type Fault, withFinding } from "../boards/fault.js";
import type { Rules } from "../boards/rules.js";
import type { Cells, Shape } from "../boards/shape.js";
import { type FaultCode, faultCode, isMalformed, VALID } from "../boards/verdicts.js";
import type { Engine, Ratings } from "../engine/engine.js";
import type { Records } from "../formats/batch.js";
import { everyRole } from "../formats/fields.js";
import { kinds, notationAt, rulesWith } from "../kinds/index.js";
import type { Repeat } from "../kinds/kind.js";
import type { Drawn } from "../kinds/picture.js";
import type { BoardFile } from "./board-file.js";
import { explain, reread, type Written } from "./explain.js";
import { holdsAny } from "./judge.js";
import type { JudgedBatch } from "./judged-batches.js";
import type { Marks, Score } from "./scores.js";
import type { SeenBoards } from "./seen.js";
import { type Origin, originName, type Progress, type RecordFinding } from "./summary.js";
import { rulesOf, type Task } from "./task.js";

export const EVERY_VERDICT = -1;
export const EVERY_FAULT = ~(1 << VALID);

/** Takes a run's results in order. No sink knows of another. */
export interface Sink {
  /** A bit for each verdict whose records it will look at one by one. The others may only be counted. */
  readonly wanted?: number;
  /** Whether it reads the `steps` of results, which take time to count. */
  readonly readsSteps?: boolean;
  begin?(input: BoardFile): void;
  /** A promise is awaited, so a slow consumer slows the reading. */
  take(results: Results, progress: Progress): unknown;
}

export interface Failure extends Drawn {
  finding: RecordFinding;
}

export interface Context {
  engine: Engine;
  task: Task;
  seen?: SeenBoards;
}

/** A result for each record of a batch, good until the next batch. A reason is worked out only when it is asked for. */
export class Results {
  readonly input: BoardFile;
  /** Records of this input before these. */
  readonly before: number;
  readonly count: number;
  readonly shape: Shape;
  /** Records by verdict, and each solution's score. */
  readonly counts: number[];
  readonly scores: Score[];
  /** From here on, present only if the batch holds a verdict that some sink wants. */
  readonly verdicts: Uint8Array;
  readonly marks: Marks[];
  readonly records: Records;
  readonly clues: Int32Array | undefined;
  readonly steps: Int32Array | undefined;
  readonly keys: Uint32Array | undefined;
  readonly boards: Cells | undefined;
  readonly solutionCounts: Float64Array | undefined;
  readonly ratings: Ratings | undefined;
  readonly #context: Context;
  #rules: Rules | undefined;

  constructor(batch: JudgedBatch, input: BoardFile, before: number, context: Context) {
    ({
      count: this.count,
      shape: this.shape,
      counts: this.counts,
      scores: this.scores,
      marks: this.marks,
      clues: this.clues,
      steps: this.steps,
      keys: this.keys,
      boards: this.boards,
      solutionCounts: this.solutionCounts,
      ratings: this.ratings,
    } = batch);
    this.verdicts = batch.verdicts.subarray(0, batch.count);
    this.records = batch.records!;
    this.input = input;
    this.before = before;
    this.#context = context;
  }

  /** The run's. Its workspace holds this batch. */
  get engine(): Engine {
    return this.#context.engine;
  }

  get rules(): Rules {
    return (this.#rules ??= this.rulesUnder({}));
  }

  /** The rules as they would be with other options. */
  rulesUnder(options: Task["rules"]): Rules {
    const { task } = this.#context;
    return rulesOf(
      { ...task, rules: { ...task.rules, ...options } },
      { ...this.input.plan, notation: { ...this.input.plan.notation, ...options } },
      this.shape,
    );
  }

  /** The records whose verdicts have their bits in `wanted`, which is asked again before each. */
  *indices(wanted: () => number): Generator<number> {
    for (let [index, bits] = [0, wanted()]; holdsAny(this, bits); bits = wanted()) {
      while (index < this.count && !(bits & (1 << this.verdicts[index]!))) index++;
      if (index === this.count) return;
      yield index++;
    }
  }

  origin(index: number): Origin {
    const [input, line, record] = [this.input.name, this.records.line(index), this.before + index + 1];
    return line === undefined ? { input, record } : { input, line, record };
  }

  /** The record's boards as the input has them, the puzzle first. */
  written(index: number): Written[] {
    const kind = kinds[this.input.plan.kind];
    const values = everyRole(this.records.values(index));
    return everyRole(this.input.fields).map(({ notation }, at) => ({
      value: values[at],
      notation: notationAt(kind, notation, this.shape),
    }));
  }

  #repeatFault(
    index: number,
    { earlier, key }: { earlier: Origin; key: number },
    code: FaultCode,
    written: Written,
  ): Fault {
    const { kind, format } = this.input.plan;
    const place = ({ input, line, record }: Origin): Repeat["places"][0] => ({
      input,
      row: ("document" in format ? undefined : line) ?? record,
    });
    const sameness = this.#context.task.symmetry ? "the same board, up to symmetry," : "the same board";
    return (
      kinds[kind].repeatFault?.({ ...written, key, code, places: [place(earlier), place(this.origin(index))] }) ?? {
        code,
        message: `${sameness} as record ${earlier.record} (${originName(earlier)})`,
      }
    );
  }

  /** For a record that is not valid. */
  explain(index: number): Failure {
    const { engine, seen } = this.#context;
    const rules = rulesWith(this.rules, this.records.ownGroups?.(index));
    const code = faultCode(this.verdicts[index]!);
    const written = this.written(index);
    const unchecked = code === "bad-record" ? this.records.unchecked(index) : undefined;
    const match = isMalformed(this.verdicts[index]!) ? undefined : seen?.match(index);
    const known = match
      ? this.#repeatFault(index, match, code, written[0]!)
      : unchecked && { code, message: unchecked.message };
    const { fault, board, at } = known
      ? { ...reread(written, rules)[0]!, fault: known, at: 0 }
      : explain(engine, rules, written, code);
    const field = unchecked?.field ?? (written.length > 1 ? everyRole(this.input.fields)[at]!.name : undefined);
    const head: Origin & { field?: string } = this.origin(index);
    if (field !== undefined) head.field = field;
    const finding: RecordFinding = withFinding(head, fault, rules.shape);
    if (match) finding.earlier = match.earlier;
    return { finding, fault, board, rules, notation: written[at]!.notation };
  }
}
