// What a run yields, and what takes it.
import type { OwnRules } from "../core/constraint.js";
import { type Fault, withFinding } from "../core/fault.js";
import { everyRole } from "../core/fields.js";
import type { Rules } from "../core/rules.js";
import { Samples, samplesOf } from "../core/samples.js";
import type { Cells, Shape } from "../core/shape.js";
import { type FaultCode, faultCode, isMalformed, VALID } from "../core/verdicts.js";
import { asWritten } from "../core/words.js";
import type { Engine, Ratings } from "../engine/engine.js";
import type { Repeat } from "../puzzles/checker.js";
import { notationAt, puzzleOf, rulesWith } from "../puzzles/index.js";
import type { Notation } from "../puzzles/notation.js";
import type { Drawn } from "../puzzles/picture.js";
import type { Records } from "../read/batch.js";
import type { Unchecked } from "../read/setup.js";
import type { BoardFile } from "./board-file.js";
import { checkers } from "./checkers.js";
import { explain, type Explanation, reread, type Written, type WrittenField } from "./explain.js";
import { failedAt, type FailedBoards } from "./failed-boards.js";
import { holdsAny } from "./judge.js";
import type { JudgedBatch } from "./judged-batches.js";
import type { Marks, ScoreTally } from "./scores.js";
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
  /** Whether it reads the `clues` of boards that have them, as `stats` does. */
  readonly readsClues?: boolean;
  /** Whether it explains every failure, which makes it pay to keep their cells. */
  readonly explainsAll?: boolean;
  /** Whether it copies whole records, so that every field of them must be read. */
  readonly isSplit?: boolean;
  begin?(input: BoardFile): void;
  /** A promise is awaited, so a slow consumer slows the reading. */
  take(results: Results, progress: Progress): unknown;
}

export interface Failure extends Drawn {
  finding: RecordFinding;
  /** The board at fault as it was written, if that was read again, as a malformed one always is. */
  value: unknown;
}

type Match = NonNullable<ReturnType<SeenBoards["match"]>>;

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
  readonly scores: ScoreTally[];
  /** From here on, present only if the batch holds a verdict that some sink wants. */
  readonly verdicts: Uint8Array;
  readonly marks: Marks[];
  readonly records: Records;
  readonly clues: Int32Array | undefined;
  readonly steps: Int32Array | undefined;
  readonly keys: Uint32Array | undefined;
  readonly boards: Cells | undefined;
  /** With the boards. */
  readonly ownRules: OwnRules | undefined;
  readonly solutions: Cells[] | undefined;
  readonly solutionCounts: Float64Array | undefined;
  readonly ratings: Ratings | undefined;
  readonly #failed: FailedBoards | undefined;
  readonly #context: Context;
  #rules: Rules | undefined;
  #fields: { names: string[]; notations: Notation[] } | undefined;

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
      ownRules: this.ownRules,
      solutions: this.solutions,
      solutionCounts: this.solutionCounts,
      ratings: this.ratings,
    } = batch);
    this.verdicts = batch.verdicts.subarray(0, batch.count);
    this.records = batch.records!;
    this.input = input;
    this.before = before;
    this.#failed = batch.failed;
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

  /** Of the records' boards, the puzzle first. */
  get #boardFields(): { names: string[]; notations: Notation[] } {
    if (this.#fields) return this.#fields;
    const [kind, fields] = [puzzleOf(this.input.plan.kind), everyRole(this.input.fields)];
    const notations = fields.map(({ notation }) => notationAt(kind, notation, this.shape));
    return (this.#fields = { names: fields.map(({ name }) => name), notations });
  }

  /** The record's boards as the input has them, the puzzle first. */
  written(index: number): WrittenField[] {
    const values = everyRole(this.records.values(index));
    return this.#boardFields.notations.flatMap((notation, field) =>
      samplesOf(values[field]).map((value, at) => ({
        value,
        notation,
        field,
        sample: values[field] instanceof Samples ? at + 1 : undefined,
      })),
    );
  }

  #repeatFault(index: number, { earlier, key }: Match, code: FaultCode, written: Written): Fault {
    const { kind, format } = this.input.plan;
    const place = ({ input, line, record }: Origin): Repeat["places"][0] => ({
      input,
      row: ("document" in format ? undefined : line) ?? record,
    });
    const sameness = this.#context.task.symmetry ? "the same board, up to symmetry," : "the same board";
    return (
      checkers[kind].repeatFault?.({ ...written, key, code, places: [place(earlier), place(this.origin(index))] }) ?? {
        code,
        message: `${sameness} as record ${earlier.record} (${asWritten(originName(earlier))})`,
      }
    );
  }

  #explainKept(index: number, rules: Rules, code: FaultCode): Explanation | undefined {
    const kept = this.#failed && failedAt(this.#failed, index, rules.cellCount);
    if (!kept) return undefined;
    const { board, at, puzzle } = kept;
    const fault = puzzleOf(rules.kind)?.fault(board, rules, this.#boardFields.notations[at]!, puzzle);
    return fault?.code === code && fault.cells ? { fault, board, at } : undefined;
  }

  #explainWritten(
    index: number,
    rules: Rules,
    code: FaultCode,
    match?: Match,
    unchecked?: Unchecked,
  ): Explanation & { written?: WrittenField } {
    const written = this.written(index);
    const known = match
      ? this.#repeatFault(index, match, code, written[0]!)
      : unchecked && { code, message: unchecked.message };
    const { fault, board, at } = known
      ? { fault: known, board: reread(written.slice(0, 1), rules)[0]!.board, at: 0 }
      : explain(this.engine, rules, written, code);
    return { fault, board, at: written[at]!.field, written: written[at] };
  }

  /** For a record that is not valid. */
  explain(index: number): Failure {
    const { names, notations } = this.#boardFields;
    const rules = rulesWith(this.rules, this.records.ownRules?.(index));
    const code = faultCode(this.verdicts[index]!);
    const unchecked = code === "bad-record" ? this.records.unchecked(index) : undefined;
    const match = isMalformed(this.verdicts[index]!) ? undefined : this.#context.seen?.match(index);
    const { fault, board, at, written }: Explanation & { written?: WrittenField } =
      this.#explainKept(index, rules, code) ?? this.#explainWritten(index, rules, code, match, unchecked);
    const field = unchecked?.field ?? fault.field ?? (names.length > 1 ? names[at] : undefined);
    const head: Origin & { field?: string; sample?: number } = this.origin(index);
    if (field !== undefined) head.field = field;
    if (written?.sample && !unchecked) head.sample = written.sample;
    const finding: RecordFinding = withFinding(head, fault, rules.shape);
    if (match) finding.earlier = match.earlier;
    return { finding, value: written?.value, fault, board, rules, notation: notations[at]! };
  }
}
