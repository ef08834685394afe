// Generated boards, packed as the check functions take them.
import { GridcheckError } from "../core/errors.js";
import { type BoardKindName, type Cells, newCells } from "../core/shape.js";
import { withEngine } from "../engine/index.js";
import { validateOptions } from "../options/validate.js";
import { type AnyGenerateOptions, highestMade, makeChunk, GenerateJob } from "./job.js";
import type { GenerateSudokuOptions } from "./sudoku.js";
import type { GenerateTourOptions } from "./tour.js";

const MAX_CELLS = 2 ** 31;

function pack(kind: BoardKindName, options: AnyGenerateOptions): Cells {
  return withEngine(options, (engine) => {
    const job = new GenerateJob(kind, options, engine);
    const { cellCount } = job.rules;
    const length = options.count * (options.withSolution ? 2 : 1) * cellCount;
    if (length > MAX_CELLS)
      throw new GridcheckError(
        "past-limit",
        "one array holds at most 2^31 cells: generate in parts, with different seeds",
      );
    const cells = newCells(highestMade(job.rules), length);
    for (let at = 0; !job.isFilled;) {
      for (const { boards } of job.take(makeChunk(job.nextJob(), engine))) {
        cells.set(boards, at);
        at += boards.length;
      }
    }
    return cells;
  });
}

/** Random boards, back to back. With `withSolution`, each puzzle is followed by its solution. */
export function generateSudokus(options: GenerateSudokuOptions): Uint8Array {
  validateOptions("generateSudokus", "generator", options, "sudoku");
  return pack("sudoku", options) as Uint8Array;
}

/** Random tours, back to back, 8x8 by default. A Uint8Array up to 255 squares, and an Int32Array beyond. */
export function generateTours(options: GenerateTourOptions): Cells {
  validateOptions("generateTours", "generator", options, "tour");
  return pack("tour", options);
}
