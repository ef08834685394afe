// Says why a puzzle failed a step that looks at it alone, by taking the step again.
import { levelOf, ratingName } from "../../core/difficulty.js";
import type { Fault } from "../../core/fault.js";
import { cellName, type Cells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import type { FaultCode } from "../../core/verdicts.js";
import { formatCount, plural } from "../../core/words.js";
import type { Engine } from "../../engine/engine.js";
import type { Notation } from "../notation.js";
import { unknownRule } from "./faults.js";
import { rateOne } from "./search.js";
import { digitName } from "./symbols.js";

function severalSolutions(engine: Engine, rules: SudokuRules, board: Cells, alphabet?: string): Fault {
  const { solutions } = engine.findSolutions(rules, board, { limit: 2, maxGuesses: rules.maxGuesses });
  const [one, other] = solutions as [Uint8Array, Uint8Array];
  const cells = [...one.keys()].filter((cell) => one[cell] !== other[cell]);
  const first = cells[0]!;
  const example = `${cellName(first, rules.shape)} can be ${digitName(one[first]!, alphabet)} or ${digitName(other[first]!, alphabet)}`;
  return {
    code: "multiple-solutions",
    message: `more than one solution: ${example}, and two of them differ in ${plural(cells.length, "cell")}`,
    cells,
    solutions,
  };
}

function removableClue(engine: Engine, rules: SudokuRules, board: Cells, alphabet?: string): Fault {
  const limits = { limit: 2, maxGuesses: rules.maxGuesses };
  const cell = board.findIndex(
    (clue, at) => clue !== 0 && engine.findSolutions(rules, board.with(at, 0), limits).count === 1,
  );
  const clue = `the ${digitName(board[cell]!, alphabet)} at ${cellName(cell, rules.shape)}`;
  return { code: "not-minimal", message: `${clue} can be removed, and the solution stays unique`, cells: [cell] };
}

function strayClues(board: Cells, { pattern, shape }: SudokuRules): Fault {
  const { name, imageOf } = pattern!;
  const cells = [...board.keys()].filter((cell) => board[cell] !== 0 && board[imageOf[cell]!] === 0);
  const others = cells.length > 1 ? `, and so for ${plural(cells.length - 1, "more clue")}` : "";
  const message = `${cellName(cells[0]!, shape)} is a clue, but ${name} takes it to ${cellName(imageOf[cells[0]!]!, shape)}, which is blank${others}`;
  return { code: "asymmetric", message, cells };
}

function wrongDifficulty(engine: Engine, board: Cells, { difficulty }: SudokuRules): Fault {
  const { tenths, technique } = rateOne(engine, board);
  return {
    code: "wrong-difficulty",
    message: `rated ${ratingName(tenths)} (${technique}), which is ${levelOf(tenths)} and not ${difficulty!.name}`,
  };
}

/** `found` is how many solutions it had come to, where that is known. */
export function gaveUpMessage({ maxGuesses }: SudokuRules, found?: number): string {
  const progress = found === undefined ? "" : `, with ${plural(found, "solution")} found so far`;
  return `the search gave up at its limit of ${formatCount(maxGuesses)} guesses${progress}: raise it with --max-guesses N`;
}

export function searchFault(
  engine: Engine,
  rules: SudokuRules,
  board: Cells,
  code: FaultCode,
  { alphabet }: Notation,
): Fault | undefined {
  if (code === "unknown-rule") return unknownRule(rules.doubt);
  if (code === "asymmetric") return strayClues(board, rules);
  if (code === "multiple-solutions") return severalSolutions(engine, rules, board, alphabet);
  if (code === "not-minimal") return removableClue(engine, rules, board, alphabet);
  if (code === "wrong-difficulty") return wrongDifficulty(engine, board, rules);
  if (code === "no-solution") return { code, message: "the clues break no rule, but they cannot be completed" };
  return code === "undecided" ? { code, message: gaveUpMessage(rules) } : undefined;
}
