// How a format gets cells from the values that it reads, without knowing what kind of board they make.
import type { Fault } from "./fault.js";
import { areaOf, type Cells, type Shape } from "./shape.js";
import { slabBoard } from "./slab.js";

/** Stands in for a value when its reader already knows what is wrong. */
export class Damage implements Fault {
  readonly code: "bad-record" | "wrong-length" | "bad-cell";
  readonly message: string;

  constructor(code: Damage["code"], message: string) {
    this.code = code;
    this.message = message;
  }
}

/** What the scanner and the unpacker need to make cells unaided. */
export interface BulkCells {
  /** Subtracted from each number. Absent where numbers are no cells. */
  offset?: number;
  /** The numbers that are blanks whatever the offset. */
  blanks?: readonly number[];
  /** The value of each character that is a cell by itself, 0 for a blank. Absent where there are no blanks. */
  symbols?: ReadonlyMap<number, number>;
  /** Whether an empty field is a blank among numbers. */
  hasEmptyCells?: boolean;
  /** Whether each cell is an algebraic square, which stands for its index. */
  isAlgebraic?: boolean;
}

export interface Codec {
  /** The shape of every board that brings none of its own. */
  shape: Shape;
  shapeOf(raw: unknown): Shape;
  highest(shape: Shape): number;
  decode(raw: unknown, shape: Shape, board: Cells): Fault | undefined;
  /** Absent where only `decode` can make the cells. */
  bulk: BulkCells | undefined;
}

export interface Board {
  cells: Int32Array;
  shape: Shape;
}

/** One board by itself, for brief use. Undefined when it is malformed. */
export function readBoard(codec: Codec, raw: unknown): Board | undefined {
  const shape = codec.shapeOf(raw);
  const cells = slabBoard(areaOf(shape));
  return codec.decode(raw, shape, cells) ? undefined : { cells, shape };
}

/** Stands in for a solution that a record need not have, and does not. */
export const LEFT_OUT = new Damage("bad-record", "the board is missing");
