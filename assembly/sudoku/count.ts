// Counts the solutions of a classic 9x9 board (see boxes.ts).
import { ALL_DIGITS, digitsOf, FIELD, GRID, ruleOut, setPlace } from "./boxes";
import { deduce, Outcome } from "./deduce";
import { chooseCell } from "./guess";
import { addSolution, isOver, spendGuess } from "./tally";

/** A grid for each depth of the search. Each guess fills a cell. */
const GRIDS: usize = memory.data(<i32>GRID * 82, 16);

/** The candidates of a blank, then of each clue. */
const CANDIDATES: usize = memory.data<u16>([<u16>ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256]);

/** Where on a board the first box has this place. */
function offsetOf(place: usize): usize {
  return place + (place / 3) * 6;
}

function readCell(cell: usize): i32 {
  return load<u16>(CANDIDATES + <usize>load<u8>(cell) * 2);
}

function readLane(cell: usize): i32 {
  return readCell(cell) | (readCell(cell + 3) << FIELD) | (readCell(cell + 6) << (2 * FIELD));
}

function writeLane(cell: usize, lane: i32): void {
  store<u8>(cell, ctz(lane) + 1);
  store<u8>(cell + 3, ctz(lane >> FIELD) + 1);
  store<u8>(cell + 6, ctz(lane >> (2 * FIELD)) + 1);
}

function writeSolution(grid: usize, board: usize): void {
  for (let place: usize = 0; place < 9; place++, grid += 16) {
    const cell = board + offsetOf(place);
    writeLane(cell, load<i32>(grid));
    writeLane(cell + 27, load<i32>(grid, 4));
    writeLane(cell + 54, load<i32>(grid, 8));
  }
}

/** The first branch of a guess recurses, and the second goes round the loop in the same grid. */
function explore(grid: usize): void {
  while (true) {
    const outcome = deduce(grid);
    if (outcome == Outcome.Impossible) return;
    if (outcome == Outcome.Solved) {
      const to = addSolution();
      if (to) writeSolution(grid, to);
      return;
    }
    if (!spendGuess()) return;

    const next = grid + GRID;
    assert(next + GRID <= GRIDS + GRID * 82, "the search ran too deep");
    for (let from = grid; from < next; from += 16) v128.store(from, v128.load(from), GRID);
    const cell = chooseCell(grid);
    const digits = digitsOf(grid, cell);
    const others = digits & (digits - 1);
    ruleOut(next, cell, others);
    ruleOut(grid, cell, digits ^ others);
    explore(next);
    if (isOver()) return;
  }
}

/** Searches a board that breaks no rule. */
export function searchClassic(board: usize): void {
  for (let place: usize = 0; place < 9; place++) {
    const cell = board + offsetOf(place);
    setPlace(GRIDS, place, i32x4(readLane(cell), readLane(cell + 27), readLane(cell + 54), 0));
  }
  explore(GRIDS);
}
