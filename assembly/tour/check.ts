// Tours by the batch. The vector tests only vouch for good tours: whatever they doubt goes to the plain check.
import { assertInWorkspace } from "../memory";
import { countVerdict, VALID } from "../verdicts";
import { isChained, isChainedChessboard, prepareGrids, squareHolding } from "./grid";
import { isFullPath } from "./path";
import { anyStart, closed, columns, isKnightMove, isPath, judgeTour, partial, rows, setRules, squares } from "./rules";

const MAX_VECTOR_SQUARES: u32 = 255;
const CHESSBOARD_STEPS: usize = memory.data<u8>([1, 64]);

export function setTourRules(
  rowCount: u32,
  columnCount: u32,
  path: bool,
  startAnywhere: bool,
  mustClose: bool,
  mayStop: bool,
): void {
  setRules(rowCount, columnCount, path, startAnywhere, mustClose, mayStop);
  if (squares <= MAX_VECTOR_SQUARES && !path) prepareGrids();
}

function endsAreGood(tour: usize): bool {
  const first = isPath ? <u32>load<u8>(tour) : squareHolding(tour, 0);
  if (anyStart ? first >= squares : first != 0) return false;
  if (!closed) return true;
  return isKnightMove(first, isPath ? <u32>load<u8>(tour + squares - 1) : squareHolding(tour, <u8>(squares - 1)));
}

// What the first pass leaves in place of a verdict. With neither flag, that is VALID.
const STARTS_ELSEWHERE: u32 = 1;
const DOUBTED: u32 = 2;

function flagsOf(tour: usize, movesAreGood: bool): u32 {
  return <u32>(load<u8>(tour) != 0) * STARTS_ELSEWHERE + <u32>!movesAreGood * DOUBTED;
}

export function checkTours(tours: usize, width: u32, count: u32, verdicts: usize): void {
  assertInWorkspace(tours, count * squares * width);
  assertInWorkspace(verdicts, count);
  assert(width == 4 || squares <= MAX_VECTOR_SQUARES, "large tours need 32-bit cells");
  const end = verdicts + count;
  let tour = tours;
  if (width == 4) {
    for (let at = verdicts; at < end; at++, tour += squares * 4) store<u8>(at, judgeTour<i32>(tour));
    return;
  }
  if (partial) {
    for (let at = verdicts; at < end; at++, tour += squares) store<u8>(at, judgeTour<u8>(tour));
    return;
  }
  // A loop for each case, with no branch and no call in it, so that each keeps its constants in registers.
  if (isPath) {
    for (let at = verdicts; at < end; at++, tour += squares) store<u8>(at, flagsOf(tour, isFullPath(tour)));
  } else if (rows == 8 && columns == 8) {
    const one = v128.load8_splat(CHESSBOARD_STEPS);
    const afterLast = v128.load8_splat(CHESSBOARD_STEPS, 1);
    for (let at = verdicts; at < end; at++, tour += 64)
      store<u8>(at, flagsOf(tour, isChainedChessboard(tour, one, afterLast)));
  } else {
    for (let at = verdicts; at < end; at++, tour += squares) store<u8>(at, flagsOf(tour, isChained(tour)));
  }
  if (!closed && countVerdict(verdicts, count, VALID) == count) return;
  tour = tours;
  for (let at = verdicts; at < end; at++, tour += squares) {
    const flags = <u32>load<u8>(at);
    if (flags != 0 || closed) store<u8>(at, !(flags & DOUBTED) && endsAreGood(tour) ? VALID : judgeTour<u8>(tour));
  }
}
