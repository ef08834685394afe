// The files of boards that `convert` and `generate` write.
import type { OwnRules } from "../../core/constraint.js";
import { distinctNames } from "../../core/lists.js";
import type { Rules } from "../../core/rules.js";
import { areaOf, type Cells, keepEveryOther, type Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import type { Seekable } from "../../io/stream.js";
import type { Puzzle } from "../../puzzles/puzzle.js";
import type { KeptColumn } from "../kept.js";
import type { FlushedDestination } from "../sinks/destination.js";

export interface BoardRecords {
  shape: Shape;
  /** Record after record. With solutions, each puzzle is followed by its own. */
  cells: Cells;
  kept: readonly KeptColumn[];
  /** Those of all the records, and any that each has of its own. */
  rules: Rules;
  ownRules?: OwnRules;
}

/** What is the same for a whole file. */
export interface BoardOutput {
  destination: FlushedDestination;
  /** A temporary file, which can be read once it is written. */
  openScratch(): Promise<{ destination: FlushedDestination; file(): Seekable & { close(): void } }>;
  engine: Engine;
  kind: Puzzle;
  withSolution: boolean;
  /** Whether each solution is known to be the only one. */
  areUnique?: boolean;
  /** How tours are written. */
  base?: number;
  isPath?: boolean;
  /** Records in all, if that is known at the start. */
  count?: number;
}

export interface BoardWriter {
  /** The destination must be flushed before the next call. The records may be changed then. */
  write(records: BoardRecords): void | Promise<void>;
  finish?(): void | Promise<void>;
}

export function countOfRecords(
  { shape, cells }: BoardRecords,
  { withSolution }: Pick<BoardOutput, "withSolution">,
): number {
  return cells.length / areaOf(shape) / (withSolution ? 2 : 1);
}

/** The puzzles, and any solutions, each by themselves. */
export function boardColumns({ shape, cells }: BoardRecords, { withSolution }: BoardOutput): Cells[] {
  const area = areaOf(shape);
  if (!withSolution) return [cells];
  return [0, area].map((first) => keepEveryOther(cells.slice(first), cells.length / area / 2, area));
}

/** A kept field gives way to the boards' names. */
export function columnNames({ kept }: Pick<BoardRecords, "kept">, { withSolution }: BoardOutput): string[] {
  return distinctNames(["puzzle", ...(withSolution ? ["solution"] : []), ...kept.map(({ name }) => name)]);
}
