// Tours by the batch. The vector tests only vouch for good tours: whatever they doubt goes to the plain check.
import { assertInWorkspace } from "../memory";
import { VALID } from "../verdicts";
import { isChained, isChainedChessboard, prepareGrids, squareHolding } from "./grid";
import { isFullPath } from "./path";
import { anyStart, closed, columns, isKnightMove, isPath, judgeTour, rows, setRules, squares } from "./rules";

const MOST_VECTOR_SQUARES: u32 = 255;

export function setTourRules(rowCount: u32, columnCount: u32, path: bool, startAnywhere: bool, mustClose: bool): void {
  setRules(rowCount, columnCount, path, startAnywhere, mustClose);
  if (squares <= MOST_VECTOR_SQUARES && !path) prepareGrids();
}

function endsAreGood(tour: usize): bool {
  if (!closed && load<u8>(tour) == 0) return true;
  const first = isPath ? <u32>load<u8>(tour) : squareHolding(tour, 0);
  if (anyStart ? first >= squares : first != 0) return false;
  if (!closed) return true;
  return isKnightMove(first, isPath ? <u32>load<u8>(tour + squares - 1) : squareHolding(tour, <u8>(squares - 1)));
}

function conclude(tour: usize, movesAreGood: bool): u8 {
  return movesAreGood && endsAreGood(tour) ? VALID : judgeTour<u8>(tour);
}

export function checkTours(tours: usize, width: u32, count: u32, verdicts: usize): void {
  assertInWorkspace(tours, count * squares * width);
  assertInWorkspace(verdicts, count);
  assert(width == 4 || squares <= MOST_VECTOR_SQUARES, "large tours need 32-bit cells");
  const end = verdicts + count;
  // A loop for each case, so that each keeps its constants in registers.
  if (width == 4) {
    for (let at = verdicts; at < end; at++, tours += squares * 4) store<u8>(at, judgeTour<i32>(tours));
  } else if (isPath) {
    for (let at = verdicts; at < end; at++, tours += squares) store<u8>(at, conclude(tours, isFullPath(tours)));
  } else if (rows == 8 && columns == 8) {
    for (let at = verdicts; at < end; at++, tours += 64) store<u8>(at, conclude(tours, isChainedChessboard(tours)));
  } else {
    for (let at = verdicts; at < end; at++, tours += squares) store<u8>(at, conclude(tours, isChained(tours)));
  }
}
