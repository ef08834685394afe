// The usual boards under the usual rules, judged where they lie: copying one to an engine takes longer than checking it.
//
// Each function answers only for a board that can be read in one way, and gives undefined for any other. So it looks at every
// cell even after a fault, since a later one may call for another reading, or for an error.

const SIDE = 9;
const EVERY_DIGIT = (1 << SIDE) - 1;
/** It stays negative through the shifts and ORs below. */
const NO_CELL = -1;

function bitOfDigit(digit: number): number {
  return (1 << digit) >> 1;
}

/** By character code. Blanks come at random, so a table spares a branch that would often be mispredicted. */
const BITS = Int16Array.from({ length: 128 }, (_, code) => {
  const symbol = String.fromCharCode(code);
  return symbol === "." ? 0 : /\d/.test(symbol) ? bitOfDigit(Number(symbol)) : NO_CELL;
});

/** A digit's bit, and none for a blank. */
function bitOf(cell: unknown): number {
  if (typeof cell === "string") return cell.length === 1 ? (BITS[cell.charCodeAt(0)] ?? NO_CELL) : NO_CELL;
  if (typeof cell === "number") return cell >>> 0 === cell && cell <= SIDE ? bitOfDigit(cell) : NO_CELL;
  return cell === null ? 0 : NO_CELL;
}

/** The bits of three cells side by side, so that a row, or all the columns, fit in three variables. */
function tripleAt(cells: ArrayLike<unknown>, at: number): number {
  return bitOf(cells[at]) | (bitOf(cells[at + 1]) << SIDE) | (bitOf(cells[at + 2]) << (2 * SIDE));
}

function unionOf(triple: number): number {
  return (triple | (triple >> SIDE) | (triple >> (2 * SIDE))) & EVERY_DIGIT;
}

function sumOf(triple: number): number {
  return (triple & EVERY_DIGIT) + ((triple >> SIDE) & EVERY_DIGIT) + (triple >> (2 * SIDE));
}

function hasLength(list: unknown, length: number): list is ArrayLike<unknown> {
  return (Array.isArray(list) || typeof list === "string") && list.length === length;
}

/**
 * For a 9x9 of digits, dots and nulls: in rows, or in one list or string. The union of a group's bits falls short of their
 * sum if a digit repeats, and never exceeds it. Each cell is in three groups.
 */
export function sudokuFastPath(board: unknown): boolean | undefined {
  const isFlat = hasLength(board, SIDE * SIDE);
  if (!isFlat && !hasLength(board, SIDE)) return undefined;
  const rowsAreText = typeof board[0] === "string";
  let shortfall = 0;
  let leftColumns = 0,
    middleColumns = 0,
    rightColumns = 0;
  for (let top = 0; top < SIDE; top += 3) {
    let leftBox = 0,
      middleBox = 0,
      rightBox = 0;
    for (let row = top; row < top + 3; row++) {
      const cells = (isFlat ? board : board[row]) as ArrayLike<unknown>;
      if (!isFlat && !(hasLength(cells, SIDE) && (typeof cells === "string") === rowsAreText)) return undefined;
      const start = isFlat ? row * SIDE : 0;
      const left = tripleAt(cells, start);
      const middle = tripleAt(cells, start + 3);
      const right = tripleAt(cells, start + 6);
      if ((left | middle | right) < 0) return undefined;
      shortfall += 3 * (sumOf(left) + sumOf(middle) + sumOf(right)) - unionOf(left | middle | right);
      leftBox |= left;
      middleBox |= middle;
      rightBox |= right;
    }
    shortfall -= unionOf(leftBox) + unionOf(middleBox) + unionOf(rightBox);
    leftColumns |= leftBox;
    middleColumns |= middleBox;
    rightColumns |= rightBox;
  }
  return shortfall === sumOf(leftColumns) + sumOf(middleColumns) + sumOf(rightColumns);
}

const LONGEST_SIDE = 32;
const COLUMN_BITS = 8;
const COLUMN_MASK = (1 << COLUMN_BITS) - 1;
const KNIGHT_DISTANCE_SQUARED = 5;
/** Further than a knight's move from any square. */
const NOWHERE = -1 << (2 * COLUMN_BITS);
/** The row and column of each step. */
const places = new Int32Array(LONGEST_SIDE ** 2 + 1);

/** For rows of steps that count from 0 or from 1. Two columns could be (row, column) pairs. */
export function tourFastPath(grid: unknown): boolean | undefined {
  if (!Array.isArray(grid) || !Array.isArray(grid[0])) return undefined;
  const rows = grid.length;
  const columns = grid[0].length;
  if (columns <= 2 || columns > LONGEST_SIDE || rows > LONGEST_SIDE) return undefined;
  const area = rows * columns;
  for (let step = 0; step <= area; step++) places[step] = NOWHERE;
  for (let row = 0; row < rows; row++) {
    const steps: unknown = grid[row];
    if (!Array.isArray(steps) || steps.length !== columns) return undefined;
    for (let column = 0; column < columns; column++) {
      const step: unknown = steps[column];
      if (typeof step !== "number" || step >>> 0 !== step || step > area) return undefined;
      places[step] = (row << COLUMN_BITS) | column;
    }
  }

  // There are as many steps as squares, so one that is repeated leaves another nowhere.
  const base = Number(places[area] !== NOWHERE);
  if (base === 1 && places[0] !== NOWHERE) return undefined;
  if (places[base] !== 0) return false;
  for (let step = base + 1, from = 0; step < base + area; step++) {
    const to = places[step]!;
    const down = (to >> COLUMN_BITS) - (from >> COLUMN_BITS);
    const across = (to & COLUMN_MASK) - (from & COLUMN_MASK);
    if (down * down + across * across !== KNIGHT_DISTANCE_SQUARED) return false;
    from = to;
  }
  return true;
}
