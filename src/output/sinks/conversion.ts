// Boards for `convert`: whatever can be read, whether or not it obeys the rules.
import { fieldWithRules } from "../../core/constraint.js";
import type { Field } from "../../core/fields.js";
import { anySeed, Random } from "../../core/random.js";
import { areaOf, type Cells, joinCells, sameShape, type Shape, shapeName } from "../../core/shape.js";
import { refuse } from "../../core/validate.js";
import { isMalformed, VALID, verdictCodes, verdictOf } from "../../core/verdicts.js";
import { listed } from "../../core/words.js";
import { fieldOfPuzzle, keptFields } from "../../detect/chosen.js";
import { asFlags } from "../../options/mentions.js";
import type { CheckOptions, FormatName } from "../../options/types.js";
import { puzzleOf } from "../../puzzles/index.js";
import type { BoardFile } from "../../run/board-file.js";
import { EVERY_VERDICT, type Results } from "../../run/results.js";
import type { RecordFinding } from "../../run/summary.js";
import { augmented } from "../boards/augment.js";
import { boardFormats } from "../boards/formats.js";
import type { BoardOutput, BoardRecords, BoardWriter } from "../boards/writer.js";
import { keptColumns } from "../kept.js";
import { forEachAlike } from "./alike.js";
import type { FileSink } from "./destination.js";

export interface Conversion {
  format: FormatName;
  output: Omit<BoardOutput, "withSolution">;
  withSolution?: boolean;
  keep?: CheckOptions["keep"];
  augment?: number;
  seed?: number;
  /** Whether the caller said what the boxes are. */
  isBoxGiven: boolean;
  /** Is told of each record that cannot be written. */
  leaveOut(finding: RecordFinding): void;
}

/** The boards of records with one verdict as the output formats hold them, if they can. The run must keep its boards. */
export function standardBoards({ verdicts, boards, rules }: Results, first: number, end: number): Cells | undefined {
  const verdict = verdicts[first]!;
  if (isMalformed(verdict)) return undefined;
  const { kind, cellCount } = rules;
  return puzzleOf(kind)!.standard(boards!.subarray(first * cellCount, end * cellCount), rules, verdictCodes[verdict]!);
}

function interleaved(puzzles: Cells, solutions: Cells, cellCount: number): Cells {
  const both = joinCells([puzzles, puzzles, solutions]);
  // A copy within one array makes no view for each board. Going backwards, no puzzle is covered before it has moved.
  for (let at = puzzles.length - cellCount; at >= 0; at -= cellCount) {
    both.copyWithin(2 * at + cellCount, 2 * puzzles.length + at, 2 * puzzles.length + at + cellCount);
    both.copyWithin(2 * at, at, at + cellCount);
  }
  return both.subarray(0, 2 * puzzles.length);
}

export class ConversionSink implements FileSink {
  readonly wanted = EVERY_VERDICT;
  readonly #conversion: Conversion;
  readonly #random: Random;
  /** The first input settles whether there are solutions, and in an array the first board settles the shape. */
  #first: { name: string; withSolution: boolean } | undefined;
  #shape: Shape | undefined;
  #writer: BoardWriter | undefined;
  #kept: Field[] = [];

  constructor(conversion: Conversion) {
    this.#conversion = conversion;
    this.#random = new Random(conversion.seed ?? anySeed());
  }

  begin({ name, plan, fields: { solutions } }: BoardFile): void {
    const { format, withSolution, keep, augment } = this.#conversion;
    const { isForPlay, keeps = [] } = boardFormats[format];
    if (plan.notation.partial) refuse(`${name}: the plan allows unfinished tours, which ${format} has no form for`);
    if (solutions.length > 1)
      refuse(
        `${name} has several solutions, ${listed(solutions.map((each) => each.name))}: name the one to write with --solution NAME`,
      );
    const first = (this.#first ??= { name, withSolution: isForPlay || solutions.length > 0 });
    if (!isForPlay && withSolution && solutions.length === 0)
      refuse(`${name} has no solutions: gridcheck solve finds them, and --solution-file FILE adds them`);
    if (!isForPlay && first.withSolution !== solutions.length > 0)
      refuse(
        `only one of ${first.name} and ${name} has solutions: ${asFlags({ solution: "none" })} writes the puzzles alone`,
      );
    const asked = keptFields(plan, keep);
    // A copy is another puzzle, with an id of its own.
    const usual = keeps.filter((key) => !(augment && key === "id")).flatMap((key) => fieldOfPuzzle(plan, key) ?? []);
    this.#kept = [...asked, ...usual.filter((field) => !asked.some((other) => other.name === field.name))];
  }

  #requireWritable({ input, ownRules, marks, rules, counts }: Results): void {
    const { format, augment, isBoxGiven } = this.#conversion;
    const field = fieldWithRules(ownRules);
    if (field && (augment || !boardFormats[format].isForPlay))
      refuse(
        `${input.name}: ${augment ? "copies would not keep" : `${format} has no room for`} the rules in "${field}": ${augment ? "" : "--to pack keeps them, and "}${asFlags({ ignore: field })} writes the boards alone`,
      );
    if (marks[0]?.samples)
      refuse(
        `${input.name}: ${format} has no room for several answers to a puzzle: ${asFlags({ solution: "none" })} writes the puzzles alone`,
      );
    // Under the wrong boxes, the copies of a right board would be wrong.
    const box =
      augment && !isBoxGiven && counts[verdictOf("duplicate-digit")] && rules.kind === "sudoku" ? rules.box : undefined;
    if (box && box.rows !== box.columns && box.rows > 1)
      refuse(
        `${input.name}: some boards do not suit ${shapeName(box)} boxes, which their copies would keep: say what the boxes are with --box RxC`,
      );
  }

  /** Why a record that can be read is not written, if it is not. */
  #objectionTo({ shape, marks }: Results, index: number): Pick<RecordFinding, "code" | "message"> | undefined {
    if (boardFormats[this.#conversion.format].isForPlay) return undefined;
    if (marks[0]?.leftOut?.has(index)) return { code: "bad-record", message: "the puzzle has no solution beside it" };
    if (!boardFormats[this.#conversion.format].isArray || sameShape((this.#shape ??= shape), shape)) return undefined;
    return {
      code: "wrong-length",
      message: `a ${shapeName(shape)} board does not fit an array of ${shapeName(this.#shape)}`,
    };
  }

  #recordsOf(results: Results): BoardRecords | undefined {
    const { shape, verdicts, records, marks, rules, ownRules } = results;
    const cellCount = areaOf(shape);
    const { needsOneSolution, isForPlay } = boardFormats[this.#conversion.format];
    // An empty board stands for a solution that its record lacks.
    const solutions = results.solutions?.[0] ?? (isForPlay ? results.boards!.slice().fill(0) : undefined);
    const parts: Cells[] = [];
    const written: number[] = [];
    const alike = marks[0]?.leftOut?.size
      ? verdicts.map((verdict, index) => (marks[0]!.leftOut!.has(index) ? ~verdict : verdict))
      : verdicts;
    forEachAlike(alike, (first, end) => {
      const boards = needsOneSolution && verdicts[first] !== VALID ? undefined : standardBoards(results, first, end);
      const objection = boards && this.#objectionTo(results, first);
      if (!boards || objection) {
        for (let index = first; index < end; index++)
          this.#conversion.leaveOut(
            objection ? { ...results.origin(index), ...objection, cells: [] } : results.explain(index).finding,
          );
        return;
      }
      parts.push(
        solutions ? interleaved(boards, solutions.subarray(first * cellCount, end * cellCount), cellCount) : boards,
      );
      for (let index = first; (ownRules || this.#kept.length > 0) && index < end; index++) written.push(index);
    });
    return parts.length > 0
      ? {
          shape,
          cells: joinCells(parts),
          kept: keptColumns(records, this.#kept, written),
          rules,
          ownRules: ownRules && written.map((index) => ownRules[index]),
        }
      : undefined;
  }

  async #opened(): Promise<BoardWriter> {
    const { format, output } = this.#conversion;
    return (this.#writer ??= await boardFormats[format].open({ ...output, withSolution: this.#first!.withSolution }));
  }

  async take(results: Results): Promise<void> {
    this.#requireWritable(results);
    const { output, augment: copies } = this.#conversion;
    const [records, writer, { shape, rules }] = [this.#recordsOf(results), await this.#opened(), results];
    if (!records) return;
    const box = rules.kind === "sudoku" ? (rules.box ?? { rows: 1, columns: shape.columns }) : undefined;
    const boardsEach = this.#first!.withSolution ? 2 : 1;
    for (const part of copies
      ? augmented(records, { shape, box, boardsEach, copies }, output.engine, this.#random)
      : [records]) {
      await writer.write(part);
      await output.destination.flush();
    }
  }

  async finish(): Promise<void> {
    await (await this.#opened()).finish?.();
  }
}
