import { range } from "../../core/lists.js";
import type { BoardRules } from "../../core/rules.js";
import type { Cells } from "../../core/shape.js";
import { isClassicNine, type SudokuRules } from "../../core/sudoku.js";
import { UNRATED } from "../../core/techniques.js";
import { VALID } from "../../core/verdicts.js";
import type {
  Engine,
  Matches,
  Ratings,
  RulesOfEach,
  SearchLimits,
  SearchResult,
  SeenSet,
  TextColumn,
} from "../engine.js";
import type { BoardStyle, RecordWriter } from "../formatter.js";
import { type Classes, type ItemType, unpackClasses, unpackItems } from "../items.js";
import type { Maker } from "../maker.js";
import type { Scanner } from "../pattern.js";
import { PlainSeenSet } from "../plain/seen.js";
import { Workspace } from "../workspace.js";
import type { Kernels } from "./exports.js";
import { wasmFormatter } from "./formatter.js";
import { wasmMaker } from "./maker.js";
import { instantiate } from "./module.js";
import { formatRows } from "./rows.js";
import { LoadedRules, type Table, tableToSearch } from "./rules.js";
import { WasmScanner } from "./scanner.js";
import { WasmSeenSet } from "./seen.js";

/** The kernels of assembly/, on an instance of their own whose memory never grows. */
export class WasmEngine implements Engine {
  readonly name = "wasm";
  readonly workspace: Workspace;
  readonly scanner: Scanner;
  readonly #kernels: Kernels;
  readonly #rules: LoadedRules;

  constructor(kernels: Kernels) {
    this.#kernels = kernels;
    this.#rules = new LoadedRules(kernels);
    this.workspace = new Workspace(this.#kernels.memory.buffer, this.#kernels.WORKSPACE.value);
    this.scanner = new WasmScanner(this.#kernels, this.workspace);
  }

  get maker(): Maker {
    return wasmMaker(this.#kernels, this.#rules);
  }

  /** Runs a kernel on stretches of a batch, with the tables of their boards in force. */
  #under(
    tables: Table | Table[],
    boards: Cells,
    verdicts: Uint8Array,
    run: (boards: number, count: number, verdicts: number) => void,
  ): void {
    const runOn = (first: number, count: number): void =>
      run(
        boards.byteOffset + (first && first * (boards.byteLength / verdicts.length)),
        count,
        verdicts.byteOffset + first,
      );
    if (Array.isArray(tables)) return this.#rules.forEach(tables, runOn);
    this.#rules.forAll(tables);
    runOn(0, verdicts.length);
  }

  unpack(items: Uint8Array, type: ItemType, offset: number, cells: Cells, blanks: readonly number[] = []): void {
    const isVectorised =
      cells.BYTES_PER_ELEMENT === 1 &&
      type.family !== "float" &&
      !type.bigEndian &&
      offset >= 0 &&
      offset < 256 &&
      (type.family === "uint" || !blanks.some(Number.isInteger));
    if (!isVectorised) return unpackItems(items, type, offset, cells, blanks);
    this.#kernels.unpack(items.byteOffset, type.bytes, type.family === "int", cells.length, offset, cells.byteOffset);
  }

  unpackClasses(items: Uint8Array, type: ItemType, classes: Classes, cells: Cells): void {
    const { family, bytes, bigEndian } = type;
    if (cells.BYTES_PER_ELEMENT > 1 || bigEndian || (family === "uint" && bytes > 1))
      return unpackClasses(items, type, classes, cells);
    const number = ["float", "int", "uint"].indexOf(family);
    this.#kernels.largestClasses(
      items.byteOffset,
      bytes,
      number,
      classes.count,
      classes.lowest,
      cells.byteOffset,
      cells.length,
    );
  }

  check(rules: BoardRules, boards: Cells, verdicts: Uint8Array, each?: RulesOfEach): void {
    const { byteOffset, BYTES_PER_ELEMENT: width } = boards;
    if (rules.kind === "tour")
      return this.#rules.forTours(rules).checkTours(byteOffset, width, verdicts.length, verdicts.byteOffset);
    if (!each && isClassicNine(rules))
      return this.#kernels.checkClassic(byteOffset, verdicts.length, verdicts.byteOffset);
    const hasConditions = (each ?? [rules]).some(({ primitives }) => primitives.conditions.length > 0);
    this.#under(each?.map((own) => own.primitives) ?? rules.primitives, boards, verdicts, (from, count, to) => {
      this.#kernels.checkGroups(from, width, count, rules.cellCount, rules.highest, to);
      if (hasConditions) this.#kernels.checkConditions(from, count, rules.highest, to);
    });
  }

  checkSolutions({ cellCount }: BoardRules, puzzles: Cells, solutions: Cells, verdicts: Uint8Array): void {
    const { byteOffset: from, BYTES_PER_ELEMENT: width } = solutions;
    this.#kernels.checkSolutions(puzzles.byteOffset, from, width, verdicts.length, cellCount, verdicts.byteOffset);
  }

  checkUnique(rules: SudokuRules, boards: Cells, verdicts: Uint8Array, solve: boolean, each?: RulesOfEach): void {
    const { highest: side, minimal, maxGuesses } = rules;
    const tables = each?.map((own, index) => (verdicts[index] === VALID ? tableToSearch(own) : undefined));
    this.#under(tables ?? tableToSearch(rules), boards, verdicts, (from, count, to) =>
      this.#kernels.checkUnique(from, count, side, minimal, maxGuesses, solve, to),
    );
  }

  writeKeys(rules: BoardRules, boards: Cells, verdicts: Uint8Array, symmetry: boolean, keys: Uint32Array): void {
    const { byteOffset: from, BYTES_PER_ELEMENT: width } = boards;
    const { byteOffset: valid, length: count } = verdicts;
    if (rules.kind === "tour")
      return this.#rules.forTours(rules).tourKeys(from, width, count, symmetry, valid, keys.byteOffset);
    this.#kernels.sudokuKeys(from, width, count, rules.highest, symmetry ? rules.box!.rows : 0, valid, keys.byteOffset);
  }

  countMatches(puzzles: Cells, references: Cells, answers: Cells, side: number): Matches {
    const count = answers.length / side ** 2;
    // No keys are made until the answers have been scored.
    const { buffer, byteOffset: to } = this.workspace.keys;
    this.#kernels.countMatches(
      puzzles.byteOffset,
      references.byteOffset,
      answers.byteOffset,
      answers.BYTES_PER_ELEMENT,
      count,
      side,
      to,
    );
    const list = (at: number): Int32Array => new Int32Array(buffer, to + 4 * at * count, count).slice();
    return { cellsRight: list(0), blanksRight: list(1), blanks: list(2) };
  }

  findSolutions(
    rules: SudokuRules,
    board: Cells,
    { limit, maxGuesses, seed = 0, kept = 2 }: SearchLimits,
  ): SearchResult {
    // The classic search cannot guess at random.
    const kernels = this.#rules.forAll(seed ? rules.forSearch() : tableToSearch(rules));
    const { spare } = this.workspace;
    spare.set(board);
    const count = kernels.findSolutions(spare.byteOffset, rules.highest, limit, maxGuesses, seed, kept);
    const solutions = range(Math.min(count, kept)).map((at) =>
      spare.slice((at + 1) * board.length, (at + 2) * board.length),
    );
    return { count, gaveUp: kernels.gaveUp() !== 0, solutions };
  }

  rate(boards: Cells, verdicts: Uint8Array, ceiling = UNRATED): Ratings {
    const { length: count } = verdicts;
    // No keys are made until the boards have been rated.
    const { buffer, byteOffset: to } = this.workspace.keys;
    const both = new Uint8Array(buffer, to, 2 * count).fill(UNRATED);
    this.#kernels.rateBoards(boards.byteOffset, count, verdicts.byteOffset, ceiling, to, to + count);
    return { tenths: both.slice(0, count), techniques: both.slice(count) };
  }

  mergeVerdicts(into: Uint8Array, from: Uint8Array): void {
    this.#kernels.mergeVerdicts(into.byteOffset, from.byteOffset, into.length);
  }

  countVerdict(verdicts: Uint8Array, verdict: number): number {
    return this.#kernels.countVerdict(verdicts.byteOffset, verdicts.length, verdict);
  }

  formatRows(columns: readonly TextColumn[], count: number): Uint8Array | undefined {
    return formatRows(this.#kernels, this.workspace, columns, count);
  }

  formatter(style: BoardStyle): RecordWriter {
    return wasmFormatter(this.#kernels, style);
  }

  createSeenSet(most?: number): SeenSet {
    const kernels = instantiate();
    return kernels ? new WasmSeenSet(kernels, most) : new PlainSeenSet(most);
  }
}
