// Boards in the standard formats of text.
import { range } from "../../core/lists.js";
import { sameShape, type Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import type { BoardStyle, RecordWriter } from "../../engine/formatter.js";
import type { Puzzle } from "../../puzzles/puzzle.js";
import { FROM_ONE } from "../../puzzles/sudoku/symbols.js";
import { ByteBuffer } from "../sinks/byte-buffer.js";
import type { BoardOutput, BoardWriter } from "./writer.js";

/** Past this side the letters would reach X, which is a blank mark. */
export const LONGEST_LETTERED_SIDE = 32;

interface WritingOptions {
  /** For a Sudoku's line. */
  alphabet?: string;
  /** What a tour's cells count from. */
  base?: number;
  /** Whether a tour is a path, which rows would make look like a grid. */
  isPath?: boolean;
  /** Whether each board is followed by its solution. Formats with no fields put the two one after the other. */
  withSolution?: boolean;
  /** For a board that is a field among others: the marks around a record's boards, from those that it would have on a line. */
  around?: (marks: readonly string[], hasCommas: boolean) => string[];
}

type TextFormatName = "line" | "grid" | "jsonl";
type Style = Omit<BoardStyle, "shape" | "texts"> & { textOf: (value: number) => string };

function styleOf(format: TextFormatName, kind: Puzzle, shape: Shape, options: WritingOptions): Style {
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
  format: TextFormatName,
  kind: Puzzle,
  shape: Shape,
  options: WritingOptions = {},
): RecordWriter {
  const { textOf, aroundBoards, ...marks } = styleOf(format, kind, shape, options);
  const texts = range(kind.codec.highest(shape) + (options.base ?? 0) + 1).map((value) => textOf(value));
  return engine.formatter({
    shape,
    texts,
    ...marks,
    aroundBoards: options.around?.(aroundBoards, marks.betweenCells === ",") ?? aroundBoards,
  });
}

/** A writer for each shape in turn. It is made again only when the shape changes, since that takes a text for each value. */
export function recordWriters(
  { engine, kind }: BoardOutput,
  format: TextFormatName,
  options: WritingOptions,
): (shape: Shape) => RecordWriter {
  let last: { shape: Shape; write: RecordWriter } | undefined;
  return (shape) => {
    if (!last || !sameShape(last.shape, shape))
      last = { shape, write: recordWriter(engine, format, kind, shape, options) };
    return last.write;
  };
}

export function textWriter(format: TextFormatName, output: BoardOutput): BoardWriter {
  const { destination, withSolution } = output;
  const writerFor = recordWriters(output, format, output);
  const buffer = new ByteBuffer();
  if (format === "line" && withSolution) destination.add("puzzle,solution\n");
  return {
    write({ shape, cells }) {
      writerFor(shape)(cells, buffer);
      destination.add(buffer.take());
    },
  };
}
