// Works out why a record got its verdict. This runs only for the records that someone asks about.
import type { Fault } from "../boards/fault.js";
import { digitName, ruleFault, type Rules } from "../boards/rules.js";
import { cellName, type Cells } from "../boards/shape.js";
import type { SudokuRules } from "../boards/sudoku.js";
import type { FaultCode } from "../boards/verdicts.js";
import { formatCount, plural } from "../boards/words.js";
import type { Engine } from "../engine/engine.js";
import { decodeBoard } from "../kinds/decode.js";
import type { Notation } from "../kinds/sudoku/symbols.js";

export interface FieldReading {
  /** Negative where a cell cannot be read. */
  board: Int32Array;
  /** The first fault that needs no search. */
  fault: Fault | undefined;
}

/** Reads a record's fields afresh. Each after the first is checked as a solution to the first. */
export function readFields(fields: readonly unknown[], notations: readonly Notation[], rules: Rules): FieldReading[] {
  let puzzle: Int32Array | undefined;
  return notations.map((notation, field) => {
    const board = new Int32Array(rules.cellCount);
    const fault =
      decodeBoard(fields[field], notation, rules.shape, board) ?? ruleFault(board, rules, notation.alphabet, puzzle);
    puzzle ??= board;
    return { board, fault };
  });
}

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

function searchFault(
  engine: Engine,
  rules: SudokuRules,
  board: Cells,
  code: FaultCode,
  alphabet?: string,
): Fault | undefined {
  if (code === "multiple-solutions") return severalSolutions(engine, rules, board, alphabet);
  if (code === "not-minimal") return removableClue(engine, rules, board, alphabet);
  if (code === "no-solution") return { code, message: "the clues break no rule, but they cannot be completed" };
  return code === "undecided"
    ? { code, message: `the search gave up at its limit of ${formatCount(rules.maxGuesses)} guesses` }
    : undefined;
}

export interface Explanation {
  fault: Fault;
  /** The field at fault. */
  field: number;
}

export function explain(
  engine: Engine,
  rules: Rules,
  readings: readonly FieldReading[],
  code: FaultCode,
  alphabet?: string,
): Explanation {
  const field = readings.findIndex(({ fault }) => fault?.code === code);
  if (field >= 0) return { fault: readings[field]!.fault!, field };
  const fault = rules.kind === "sudoku" ? searchFault(engine, rules, readings[0]!.board, code, alphabet) : undefined;
  if (!fault) throw new Error(`a record judged ${code} reads differently now: did its input change?`);
  return { fault, field: 0 };
}
