// A job is filled in numbered chunks. Each has a seed of its own and they are taken in order, so any number of threads
// makes the same boards.
import type { StatedRules } from "../core/constraint.js";
import { type ErrorCode, GridcheckError } from "../core/errors.js";
import { anySeed, Random, scramble } from "../core/random.js";
import type { BoardRules } from "../core/rules.js";
import { boardAt, type BoardKindName, type Cells, newCells } from "../core/shape.js";
import { refuse, wholeNumber } from "../core/validate.js";
import { formatCount, plural } from "../core/words.js";
import { type Engine, ENTRY_WORDS, type SeenSet } from "../engine/engine.js";
import { cellsIn, KEY_WORDS } from "../engine/workspace.js";
import type { DesignName } from "../options/types.js";
import { puzzleOf } from "../puzzles/index.js";
import { addToKeys, boardKeys } from "../puzzles/keys.js";
import type { Job } from "../run/jobs.js";
import { designGenerator } from "./designs/generator.js";
import type { Generator } from "./options.js";
import { type GenerateSudokuOptions, sudokuGenerator } from "./sudoku.js";
import { type GenerateTourOptions, tourGenerator } from "./tour.js";

export type AnyGenerateOptions = GenerateSudokuOptions & GenerateTourOptions & { make?: DesignName };

const generators: Record<BoardKindName, (options: AnyGenerateOptions, engine: Engine) => Generator> = {
  sudoku: (options, engine) =>
    options.make ? designGenerator(options.make, options, engine) : sudokuGenerator(options, engine),
  tour: tourGenerator,
};

export interface ChunkJob extends Job<Chunk> {
  type: "chunk";
  kind: BoardKindName;
  options: AnyGenerateOptions;
}

export interface Made {
  /** Record after record. */
  boards: Cells;
  /** Empty unless the records have rules of their own. */
  ownRules: StatedRules[];
}

export interface Chunk extends Made {
  count: number;
  /** One for each record, where boards must be distinct. */
  entries?: Uint32Array;
  /** Why the chunk was cut short. */
  failure?: { code: ErrorCode; message: string };
}

/** What decides the width of cells. A Sudoku is always bytes, even at the largest size. */
export function highestMade(rules: BoardRules): number {
  return puzzleOf(rules.kind)!.hasBlanks ? 0 : rules.cellCount - 1;
}

function entriesOf(
  { boards: records, ownRules }: Made,
  count: number,
  rules: BoardRules,
  symmetry: boolean,
  engine: Engine,
): Uint32Array {
  const { spare, verdicts } = engine.workspace;
  const { cellCount, highest } = rules;
  const boards = cellsIn(spare, highest, count * cellCount);
  for (let index = 0; index < count; index++)
    boards.set(boardAt(records, index, records.length / count).subarray(0, cellCount), index * cellCount);
  const keys = boardKeys(engine, rules, boards, verdicts.subarray(0, count).fill(0), symmetry);
  addToKeys(keys, ownRules);
  const entries = new Uint32Array(count * ENTRY_WORDS);
  for (let index = 0; index < count; index++)
    entries.set(keys.subarray(index * KEY_WORDS, (index + 1) * KEY_WORDS), index * ENTRY_WORDS);
  return entries;
}

export function makeChunk({ kind, options }: ChunkJob, engine: Engine): Chunk {
  const generator = generators[kind](options, engine);
  const { rules, chunkSize } = generator;
  const { distinct, symmetry = false, base = 0, withSolution } = options;
  const recordCells = (withSolution ? 2 : 1) * rules.cellCount;
  const record = cellsIn(engine.workspace.cells, highestMade(rules), recordCells);
  const room = newCells(highestMade(rules), Math.min(chunkSize, options.count) * recordCells);
  const ownRules: StatedRules[] = [];
  let count = 0;
  let failure: Chunk["failure"];
  try {
    for (let attempts = 0; attempts < chunkSize && count < options.count; attempts++) {
      const made = generator.attempt(record);
      if (made) room.set(record, count++ * recordCells);
      if (typeof made === "object") ownRules.push(made);
    }
  } catch (error) {
    if (!(error instanceof GridcheckError)) throw error;
    failure = { code: error.code, message: error.message };
  }
  const boards = room.subarray(0, count * recordCells);
  const entries = distinct ? entriesOf({ boards, ownRules }, count, rules, symmetry, engine) : undefined;
  if (base !== 0) for (let cell = 0; cell < boards.length; cell++) boards[cell]! += base;
  return { count, boards, ownRules, entries, failure };
}

/** With the bare seed, an easy set and a hard one would be carved from the same grids, and so share their solutions. */
function seedFor(seed: number, demands: string): number {
  const salt = Array.from(demands).reduce((hash, character) => scramble(hash ^ character.charCodeAt(0)), 0);
  return seed - (seed >>> 0) + ((seed ^ salt) >>> 0);
}

/** The last of n equally likely boards takes about n draws to come up, and boards are not equally likely. */
const [MIN_REPEATS, REPEATS_PER_BOARD] = [5000, 30];

export class GenerateJob {
  /** Records taken so far. */
  made = 0;
  readonly rules: BoardRules;
  readonly #kind: BoardKindName;
  readonly #options: AnyGenerateOptions & { seed: number };
  readonly #generator: Generator;
  readonly #seen: SeenSet | undefined;
  readonly #seeds: Random;
  #chunksStarted = 0;
  #misses = 0;
  #repeats = 0;

  constructor(kind: BoardKindName, options: AnyGenerateOptions, engine: Engine) {
    const { count, seed = anySeed(), corrupt = 0, distinct, symmetry } = options;
    wholeNumber("count", count, 1);
    if (!(typeof corrupt === "number" && corrupt >= 0 && corrupt <= 1))
      refuse(`the share to corrupt must be from 0 to 1, not ${corrupt}`);
    if (symmetry && !distinct) refuse("symmetry says how boards are compared, so it needs --distinct");
    if (symmetry && corrupt) refuse("boards with faults cannot be compared up to symmetry");
    this.#kind = kind;
    this.#options = { ...options, seed: wholeNumber("seed", seed, 0) };
    this.#generator = generators[kind](this.#options, engine);
    this.rules = this.#generator.rules;
    if (symmetry) puzzleOf(kind)!.requireSymmetry?.(this.rules);
    this.#seen = distinct ? engine.createSeenSet() : undefined;
    this.#seeds = new Random(seedFor(seed, `${options.make ?? ""}${this.rules.description} ${options.clues}`));
  }

  get isFilled(): boolean {
    return this.made === this.#options.count;
  }

  /** How many more chunks are likely to be needed, once all that were started have been taken. */
  get chunksWanted(): number {
    const each = this.#chunksStarted === 0 ? this.#generator.chunkSize : Math.max(this.made, 1) / this.#chunksStarted;
    return Math.ceil((this.#options.count - this.made) / each);
  }

  nextJob(): ChunkJob {
    this.#chunksStarted++;
    const seed = this.#seeds.below(2 ** 20) * 2 ** 32 + this.#seeds.below(2 ** 32);
    return { type: "chunk", kind: this.#kind, options: { ...this.#options, seed } };
  }

  /** The chunk's records that the job still needs, in stretches. Throws after them if the job cannot be filled. */
  *take({ count, boards, ownRules, entries, failure }: Chunk): Iterable<Made> {
    const recordCells = boards.length / count;
    const earlier = entries && this.#seen!.lookUp(entries, true);
    const isNew = (index: number): boolean => !earlier || earlier[index]! < 0;
    for (let index = 0; index < count && !this.isFilled;) {
      const first = index;
      for (; index < count && !this.isFilled && isNew(index); index++) this.made++;
      if (index > first) {
        this.#repeats = 0;
        yield {
          boards: boards.subarray(first * recordCells, index * recordCells),
          ownRules: ownRules.slice(first, index),
        };
      }
      for (; index < count && !isNew(index); index++) this.#repeats++;
    }
    if (this.isFilled) return;
    if (failure) throw new GridcheckError(failure.code, failure.message);
    this.#misses = count > 0 ? 0 : this.#misses + this.#generator.chunkSize;
    const refusal = this.#generator.givingUp?.(this.#misses);
    if (refusal) throw refusal;
    if (this.#repeats > MIN_REPEATS + REPEATS_PER_BOARD * this.made)
      throw new GridcheckError(
        "gave-up",
        `gave up after ${plural(this.made, "distinct board")}: the next ${formatCount(this.#repeats)} were all repeats, so there may be no more`,
      );
  }
}
