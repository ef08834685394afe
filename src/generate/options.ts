import { Random } from "../boards/random.js";
import type { Cells, Shape } from "../boards/shape.js";
import { refuse, wholeNumber } from "../boards/validate.js";

export interface GenerateOptions {
  count: number;
  /** The same seed and options give the same boards. Random by default. */
  seed?: number;
  /** The share of records, from 0 to 1, that get a fault on purpose. */
  corrupt?: number;
}

/** An endless supply of records. */
export interface Generator {
  shape: Shape;
  /** A record's board, then its solution if it has one. */
  next(): Cells[];
}

/** One stream of numbers for the boards and one for the faults, so that corrupting changes nothing else. */
export function randomsFor({ count, seed, corrupt = 0 }: GenerateOptions): {
  boards: Random;
  faults: Random;
  isCorrupt: () => boolean;
} {
  wholeNumber("count", count, 1);
  if (!(typeof corrupt === "number" && corrupt >= 0 && corrupt <= 1))
    refuse(`the share to corrupt must be from 0 to 1, not ${corrupt}`);
  const boards = new Random(seed === undefined ? Math.floor(Math.random() * 2 ** 48) : wholeNumber("seed", seed, 0));
  const faults = new Random(boards.below(2 ** 32));
  return { boards, faults, isCorrupt: () => faults.fraction() < corrupt };
}
