// Boards in the standard formats that `convert`, `generate` and `solve` write.
import { range } from "../../core/lists.js";
import type { Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import type { BoardStyle, RecordWriter } from "../../engine/formatter.js";
import type { FormatName } from "../../options/types.js";
import type { Puzzle } from "../../puzzles/puzzle.js";
import { FROM_ONE } from "../../puzzles/sudoku/symbols.js";
import type { NpyArray } from "../../read/npy/header.js";

/** Past this side the letters would reach X, which is a blank mark. */
const LONGEST_LETTERED_SIDE = 32;

interface WritingOptions {
  /** For a Sudoku's line. */
  alphabet?: string;
  /** What a tour's cells count from. */
  base?: number;
  /** Whether a tour is a path, which rows would make look like a grid. */
  isPath?: boolean;
  /** Whether each board is followed by its solution. Formats with no fields put the two one after the other. */
  withSolution?: boolean;
}

type Style = Omit<BoardStyle, "shape" | "texts"> & { textOf: (value: number) => string };

function styleOf(format: Exclude<FormatName, "npy">, kind: Puzzle, shape: Shape, options: WritingOptions): Style {
  const { alphabet = "", base = 0, isPath, withSolution } = options;
  if (format === "grid") {
    const width = String(kind.codec.highest(shape) + base).length;
    const textOf = (value: number): string => (kind.hasBlanks && value === 0 ? "." : String(value)).padStart(width);
    return { textOf, betweenCells: " ", betweenRows: "\n", aroundBoards: ["", "\n\n"] };
  }
  if (isPath) return { textOf: String, betweenCells: ",", betweenRows: ",", aroundBoards: ["[", "]\n"] };
  // A flat list cannot show that a board is not square, so such a tour keeps its rows.
  if (format === "jsonl" || shape.rows !== shape.columns) {
    const aroundBoards = withSolution ? ['{"puzzle":[[', ']],"solution":[[', "]]}\n"] : ["[[", "]]\n"];
    return { textOf: String, betweenCells: ",", betweenRows: "],[", aroundBoards };
  }
  const aroundBoards = withSolution ? ["", ",", "\n"] : ["", "\n"];
  if (!kind.hasBlanks || shape.rows > LONGEST_LETTERED_SIDE)
    return { textOf: String, betweenCells: " ", betweenRows: " ", aroundBoards };
  const symbols = `.${alphabet.length < shape.rows ? FROM_ONE : alphabet}`;
  return { textOf: (digit) => symbols[digit]!, betweenCells: "", betweenRows: "", aroundBoards };
}

/** Good until the engine is asked for another. */
export function recordWriter(
  engine: Engine,
  format: FormatName,
  kind: Puzzle,
  shape: Shape,
  options: WritingOptions = {},
): RecordWriter {
  if (format === "npy") {
    const Items = isByteArray(kind, shape) ? Uint8Array : Int32Array;
    return (boards, into) => {
      const { buffer, byteOffset, byteLength } = boards instanceof Items ? boards : new Items(boards);
      into.add(new Uint8Array(buffer, byteOffset, byteLength));
    };
  }
  const { textOf, ...marks } = styleOf(format, kind, shape, options);
  const texts = range(kind.codec.highest(shape) + (options.base ?? 0) + 1).map((value) => textOf(value));
  return engine.formatter({ shape, texts, ...marks });
}

/** Besides the blank. */
const MAX_VALUES_IN_BYTES = 255;

function isByteArray(kind: Puzzle, shape: Shape): boolean {
  return kind.codec.highest(shape) + Number(!kind.hasBlanks) <= MAX_VALUES_IN_BYTES;
}

/** The array that `count` boards are written as. */
export function boardArray(kind: Puzzle, { rows, columns }: Shape, count: number): NpyArray {
  return { description: isByteArray(kind, { rows, columns }) ? "|u1" : "<i4", dimensions: [count, rows, columns] };
}
