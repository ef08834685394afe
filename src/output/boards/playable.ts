// Records as the levels of a game or a book: each puzzle with its rules, and its solution where that is known.
import { GridcheckError } from "../../core/errors.js";
import { boardAt, type Cells } from "../../core/shape.js";
import { isClassicNine, LONGEST_SEARCH_SIDE, type SudokuRules } from "../../core/sudoku.js";
import type { Technique } from "../../core/techniques.js";
import { textOf } from "../../core/values.js";
import type { Engine } from "../../engine/engine.js";
import { rulesWith } from "../../puzzles/index.js";
import { sudokuFault } from "../../puzzles/sudoku/faults.js";
import { gaveUpMessage } from "../../puzzles/sudoku/search-faults.js";
import { rateOne } from "../../puzzles/sudoku/search.js";
import { rulesInWords } from "../../puzzles/sudoku/written-rules.js";
import { boardColumns, type BoardOutput, type BoardRecords, countOfRecords } from "./writer.js";

export interface Playable {
  puzzle: Cells;
  rules: SudokuRules;
  /** The record's own, or else one that a search finds. */
  solution: Cells | undefined;
  isUnique: boolean;
  /** For a classic 9x9 with one solution. */
  rating?: { tenths: number; technique: Technique };
  /** What the record says of its rules in words, unless that is what would be said for it. */
  ruleset: string | undefined;
  /** Those that have a value. */
  kept: Record<string, unknown>;
}

/** Up to two. */
function solutionsOf(engine: Engine, rules: SudokuRules, puzzle: Cells): { solutions: Cells[]; gaveUp?: boolean } {
  if (rules.highest > LONGEST_SEARCH_SIDE || sudokuFault(puzzle, { ...rules, complete: false }, {}))
    return { solutions: [] };
  return engine.findSolutions(rules, puzzle, { limit: 2, maxGuesses: rules.maxGuesses });
}

export function* playablesOf(records: BoardRecords, output: BoardOutput): Generator<Playable> {
  const { engine, areUnique } = output;
  const [puzzles, solutions] = boardColumns(records, output);
  for (let index = 0; index < countOfRecords(records, output); index++) {
    const rules = rulesWith(records.rules as SudokuRules, records.ownRules?.[index]);
    const puzzle = boardAt(puzzles!, index, rules.cellCount);
    const stored = solutions && boardAt(solutions, index, rules.cellCount);
    const found = areUnique && stored ? { solutions: [stored] } : solutionsOf(engine, rules, puzzle);
    const isUnique = found.solutions.length === 1 && !found.gaveUp;
    if (found.gaveUp && !stored?.some(Boolean))
      throw new GridcheckError("gave-up", `a puzzle has no solution beside it, and ${gaveUpMessage(rules)}`);
    yield {
      puzzle,
      rules,
      solution: stored?.some(Boolean) ? stored : found.solutions[0],
      isUnique,
      rating: isUnique && isClassicNine(rules) ? rateOne(engine, puzzle) : undefined,
      ruleset: rules.doubt && rules.doubt.text !== rulesInWords(rules) ? rules.doubt.text : undefined,
      kept: Object.fromEntries(
        records.kept.flatMap(({ name, values }) => (textOf(values[index]) === "" ? [] : [[name, values[index]]])),
      ),
    };
  }
}
