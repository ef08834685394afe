// Generated boards, packed as the check functions take them.
import { GridcheckError } from "../boards/errors.js";
import { areaOf, type Cells, newCells } from "../boards/shape.js";
import { validateOptions } from "../options/validate.js";
import { withEngine } from "../engine/index.js";
import type { Generator } from "./options.js";
import { type GenerateSudokuOptions, sudokuGenerator } from "./sudoku.js";
import { type GenerateTourOptions, tourGenerator } from "./tour.js";

const MOST_CELLS = 2 ** 31;

function pack(generator: Generator, boards: number, highest: number): Cells {
  const cellCount = areaOf(generator.shape);
  if (boards * cellCount > MOST_CELLS)
    throw new GridcheckError(
      "past-limit",
      "one array holds at most 2^31 cells: generate in parts, with different seeds",
    );
  const cells = newCells(highest, boards * cellCount);
  for (let at = 0; at < boards;) for (const board of generator.next()) cells.set(board, at++ * cellCount);
  return cells;
}

/** Random boards, back to back. With `withSolution`, each puzzle is followed by its solution. */
export function generateSudokus(options: GenerateSudokuOptions): Uint8Array {
  validateOptions("generateSudokus", "generator", options, "sudoku");
  const boards = options.count * (options.withSolution ? 2 : 1);
  return withEngine(options, (engine) => pack(sudokuGenerator(options, engine), boards, 0) as Uint8Array);
}

/** Random tours, back to back, 8x8 by default. A Uint8Array up to 255 squares, and an Int32Array beyond. */
export function generateTours(options: GenerateTourOptions): Cells {
  validateOptions("generateTours", "generator", options, "tour");
  const generator = tourGenerator(options);
  return pack(generator, options.count, areaOf(generator.shape) - 1);
}
