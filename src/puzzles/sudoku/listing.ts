// Lists a puzzle's solutions.
import { GridcheckError } from "../../core/errors.js";
import { type Cells, shapeName } from "../../core/shape.js";
import { requireSearchable, type SudokuRules } from "../../core/sudoku.js";
import { formatCount } from "../../core/words.js";
import { type Engine, MAX_KEPT_CELLS, type SearchResult } from "../../engine/engine.js";

/** For a board that breaks no rule. A list that would pass the limit of cells is refused, and not cut short. */
export function listUpTo(engine: Engine, rules: SudokuRules, board: Cells, limit: number): SearchResult {
  requireSearchable(rules);
  const kept = Math.min(limit, Math.floor(MAX_KEPT_CELLS / rules.cellCount));
  const result = engine.findSolutions(rules, board, {
    limit: Math.min(limit, kept + 1),
    maxGuesses: rules.maxGuesses,
    kept,
  });
  if (result.count <= kept) return result;
  throw new GridcheckError(
    "past-limit",
    `at most ${formatCount(kept)} solutions of a ${shapeName(rules.shape)} board can be listed: ask for fewer, or count them`,
  );
}
