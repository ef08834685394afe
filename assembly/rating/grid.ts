// The pencil marks of the puzzle being rated. A cell that is filled has none.
import { searchClassic } from "../sudoku/count";
import { beginCount, keepSolutions, SOLUTION } from "../sudoku/tally";
import { CELL_NEEDS, cellOf, HOUSES, houseOf, Kind, memberOf, needOf, NEEDS, only, slotBitOf } from "./geometry";

/** For each need, the slots of its candidates that are left. A vector may overhang the end. */
export const OPTIONS: usize = memory.data(NEEDS * 2 + 16, 16);
/** For each house, the slots of its blank cells. */
const BLANKS: usize = memory.data(HOUSES * 2, 2);
/** For each digit, the cells where it is a candidate. */
const PLACES: usize = memory.data(9 * 16, 16);
const GIVEN: usize = memory.data(HOUSES * 2, 2);

let puzzle: usize = 0;
let blanksLeft = 0;
let isSolved = false;

export function optionsOf(need: i32): i32 {
  return load<u16>(OPTIONS + need * 2);
}

export function digitsOf(cell: i32): i32 {
  return optionsOf(CELL_NEEDS + cell);
}

export function spotsOf(house: i32, digit: i32): i32 {
  return optionsOf(house * 9 + digit);
}

export function blanksOf(house: i32): i32 {
  return load<u16>(BLANKS + house * 2);
}

export function placesOf(digit: i32): v128 {
  return v128.load(PLACES + digit * 16);
}

export function isFull(): bool {
  return blanksLeft == 0;
}

/** The cells with exactly two candidates. */
export function bivalueCells(): v128 {
  let once = i32x4.splat(0);
  let twice = once;
  let thrice = once;
  for (let digit = 0; digit < 9; digit++) {
    thrice = v128.or(thrice, v128.and(twice, placesOf(digit)));
    twice = v128.or(twice, v128.and(once, placesOf(digit)));
    once = v128.or(once, placesOf(digit));
  }
  return v128.andnot(twice, thrice);
}

/** Whether the solution has the candidate. Only chains and assertions ask, so most puzzles are never searched. */
export function isTrue(candidate: i32): bool {
  if (!isSolved) {
    beginCount(1, i64.MAX_VALUE);
    keepSolutions(1, SOLUTION, 0);
    searchClassic(puzzle);
    isSolved = true;
  }
  const cell = cellOf(candidate);
  return <i32>load<u8>(SOLUTION + cell) == candidate - cell * 9 + 1;
}

function flip(at: usize, bits: i32): void {
  store<u16>(at, load<u16>(at) ^ bits);
}

/** Adds a candidate that is absent, or takes away one that is present. */
function toggle(candidate: i32): void {
  flip(OPTIONS + needOf(candidate, Kind.Box) * 2, slotBitOf(candidate, Kind.Box));
  flip(OPTIONS + needOf(candidate, Kind.Column) * 2, slotBitOf(candidate, Kind.Column));
  flip(OPTIONS + needOf(candidate, Kind.Row) * 2, slotBitOf(candidate, Kind.Row));
  flip(OPTIONS + needOf(candidate, Kind.Cell) * 2, slotBitOf(candidate, Kind.Cell));
  const cell = cellOf(candidate);
  const places = PLACES + (candidate - cell * 9) * 16;
  v128.store(places, v128.xor(v128.load(places), only(cell)));
}

function toggleBlank(cell: i32): void {
  for (let kind = Kind.Box; kind < Kind.Cell; kind++) flip(BLANKS + houseOf(cell, kind) * 2, slotBitOf(cell * 9, kind));
}

export function eliminate(candidate: i32): void {
  if (!ASC_NO_ASSERT) assert(!isTrue(candidate), "a step removed a digit of the solution");
  toggle(candidate);
}

export function place(candidate: i32): void {
  if (!ASC_NO_ASSERT) assert(isTrue(candidate), "a step placed a wrong digit");
  for (let kind = Kind.Box; kind <= Kind.Cell; kind++) {
    const need = needOf(candidate, kind);
    for (let slots = optionsOf(need); slots != 0; slots &= slots - 1) toggle(memberOf(need, ctz(slots)));
  }
  toggleBlank(cellOf(candidate));
  blanksLeft--;
}

export function beginGrid(board: usize): void {
  puzzle = board;
  blanksLeft = 0;
  isSolved = false;
  memory.fill(OPTIONS, 0, NEEDS * 2);
  memory.fill(BLANKS, 0, HOUSES * 2);
  memory.fill(PLACES, 0, 9 * 16);
  memory.fill(GIVEN, 0, HOUSES * 2);
  for (let cell = 0; cell < 81; cell++) {
    const clue = (1 << (<i32>load<u8>(board + cell))) >> 1;
    for (let kind = Kind.Box; kind < Kind.Cell; kind++) flip(GIVEN + houseOf(cell, kind) * 2, clue);
  }
  for (let cell = 0; cell < 81; cell++) {
    if (load<u8>(board + cell) != 0) continue;
    let digits = 0x1ff;
    for (let kind = Kind.Box; kind < Kind.Cell; kind++) digits &= ~(<i32>load<u16>(GIVEN + houseOf(cell, kind) * 2));
    for (; digits != 0; digits &= digits - 1) toggle(cell * 9 + ctz(digits));
    toggleBlank(cell);
    blanksLeft++;
  }
}
