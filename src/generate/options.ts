import type { StatedRules } from "../core/constraint.js";
import type { GridcheckError } from "../core/errors.js";
import { Random } from "../core/random.js";
import type { BoardRules } from "../core/rules.js";
import type { Cells } from "../core/shape.js";

export interface GenerateOptions {
  count: number;
  /** The same seed and options give the same boards, and other rules or clues unrelated ones. Random by default. */
  seed?: number;
  /** The share of records, from 0 to 1, that get a fault on purpose. */
  corrupt?: number;
  /** Make no board twice. */
  distinct?: boolean;
  /** Nor one that equals another up to symmetry. */
  symmetry?: boolean;
}

/** Makes records, from a seed of its own. */
export interface Generator {
  rules: BoardRules;
  /** Attempts that take some milliseconds. It must not depend on the engine. */
  chunkSize: number;
  /**
   * Writes a record's board, then its solution if it has one, into a view of the workspace. Tours count from 0.
   * False if this attempt missed what was asked. A record with rules of its own returns them.
   */
  attempt(record: Cells): boolean | StatedRules;
  /** What to throw, if so many misses in a row are too many. */
  givingUp?(misses: number): GridcheckError | undefined;
}

/** One stream of numbers for the boards and one for the faults, so that corrupting changes nothing else. */
export function randomsFor({ seed = 0, corrupt = 0 }: GenerateOptions): {
  boards: Random;
  faults: Random;
  isCorrupt: () => boolean;
} {
  const boards = new Random(seed);
  const faults = new Random(boards.below(2 ** 32));
  return { boards, faults, isCorrupt: () => faults.fraction() < corrupt };
}
