// Uniqueness and minimality, on top of the two searches. All boards here already obey the rules.
import { assertInWorkspace } from "../memory";
import { MULTIPLE_SOLUTIONS, NO_SOLUTION, NOT_MINIMAL, UNDECIDED, VALID } from "../verdicts";
import { prepareSearch } from "../search/propagate";
import { searchUnderRules } from "../search/search";
import { searchClassic } from "./count";
import { tableOf } from "./tables";
import { beginCount, gaveUp, keepSolutions, SOLUTION, solutionCount } from "./tally";

function judgeUnique(board: usize, classic: bool, maxGuesses: i64, solve: bool): u8 {
  beginCount(2, maxGuesses);
  if (solve) keepSolutions(1, SOLUTION, 0);
  if (classic) searchClassic(board);
  else searchUnderRules(board, 0);
  if (gaveUp()) return UNDECIDED;
  if (solutionCount() == 1) return VALID;
  return solutionCount() == 0 ? NO_SOLUTION : MULTIPLE_SOLUTIONS;
}

function judgeMinimal(board: usize, cellCount: u32, classic: bool, maxGuesses: i64): u8 {
  for (let cell = board; cell < board + cellCount; cell++) {
    const clue = load<u8>(cell);
    if (clue == 0) continue;
    store<u8>(cell, 0);
    const without = judgeUnique(board, classic, maxGuesses, false);
    store<u8>(cell, clue);
    if (without == VALID) return NOT_MINIMAL;
    if (without == UNDECIDED) return UNDECIDED;
  }
  return VALID;
}

/** Judges the boards that are valid so far. With `solve`, each one that passes is replaced by its solution. */
export function checkUnique(
  boards: usize,
  count: u32,
  side: u32,
  minimal: bool,
  maxGuesses: f64,
  solve: bool,
  verdicts: usize,
): void {
  const cellCount = side * side;
  assertInWorkspace(boards, count * cellCount);
  let prepared: usize = 0;
  for (let at = verdicts; at < verdicts + count; at++, boards += cellCount) {
    if (load<u8>(at) != VALID) continue;
    const table = tableOf(at - verdicts);
    const classic = table == 0;
    if (!classic && table != prepared) prepareSearch((prepared = table), side);
    const verdict = judgeUnique(boards, classic, <i64>maxGuesses, solve);
    store<u8>(at, verdict == VALID && minimal ? judgeMinimal(boards, cellCount, classic, <i64>maxGuesses) : verdict);
    if (solve && load<u8>(at) == VALID) memory.copy(boards, SOLUTION, cellCount);
  }
}

/** Returns the number found and writes the first `kept` after the board. A seed other than 0 makes the guesses under a table random. */
export function findSolutions(board: usize, side: u32, limit: f64, maxGuesses: f64, seed: u32, kept: u32): f64 {
  assertInWorkspace(board, (1 + kept) * side * side);
  beginCount(<i64>limit, <i64>maxGuesses);
  keepSolutions(kept, board + side * side, side * side);
  if (tableOf(0) == 0) {
    searchClassic(board);
  } else {
    prepareSearch(tableOf(0), side);
    searchUnderRules(board, seed);
  }
  return <f64>solutionCount();
}
