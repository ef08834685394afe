// Listing a puzzle's solutions, and what is said of a search that gives up.
import { GridcheckError } from "../../core/errors.js";
import { type Cells, shapeName } from "../../core/shape.js";
import { requireSearchable, type SudokuRules } from "../../core/sudoku.js";
import { formatCount, plural } from "../../core/words.js";
import { type Engine, MAX_KEPT_CELLS, type SearchResult } from "../../engine/engine.js";

/** `found` is how many solutions it had come to, where that is known. */
export function gaveUpMessage({ maxGuesses }: SudokuRules, found?: number): string {
  const progress = found === undefined ? "" : `, with ${plural(found, "solution")} found so far`;
  return `the search gave up at its limit of ${formatCount(maxGuesses)} guesses${progress}: raise it with --max-guesses N`;
}

function mostListed({ cellCount }: SudokuRules): number {
  return Math.floor(MAX_KEPT_CELLS / cellCount);
}

function refuseLongList(rules: SudokuRules): never {
  throw new GridcheckError(
    "past-limit",
    `at most ${formatCount(mostListed(rules))} solutions of a ${shapeName(rules.shape)} board can be listed: ask for fewer, or count them`,
  );
}

/** For a board that breaks no rule. A list that would pass the limit is refused, and not cut short. */
export function findAll(engine: Engine, rules: SudokuRules, board: Cells, limit: number): SearchResult {
  requireSearchable(rules);
  const kept = Math.min(limit, mostListed(rules));
  const result = engine.findSolutions(rules, board, {
    limit: Math.min(limit, kept + 1),
    maxGuesses: rules.maxGuesses,
    kept,
  });
  return result.count > kept ? refuseLongList(rules) : result;
}
