// Random full grids, as in src/engine/plain/making/grids.ts.
import { assertInWorkspace } from "../memory";
import { colourEdges, MAX_EDGES, MAX_VERTICES, partnerOf, setEdge } from "./colouring";
import { handBackRandom, putInOrder, shuffle, takeUpRandom } from "./random";

export const MAX_GRID_SIDE: u32 = MAX_VERTICES;

const NUMBERS_PER_CELL: u32 = 6;

// Each grid shuffles these three as the one before left them.
const DIGITS: usize = memory.data(MAX_GRID_SIDE);
const BAND_ORDER: usize = memory.data(2 * MAX_EDGES);
const STACK_ORDER: usize = memory.data(2 * MAX_EDGES);
/** For each stack, band and digit, the digit's row. */
const ROWS: usize = memory.data(MAX_GRID_SIDE * MAX_GRID_SIDE);

export function beginGrids(height: u32, width: u32): void {
  const side = height * width;
  putInOrder<u16>(BAND_ORDER, side * height);
  putInOrder<u16>(STACK_ORDER, side * width);
  putInOrder<u8>(DIGITS, side);
  takeUpRandom(side);
  shuffle<u8>(DIGITS, side);
  handBackRandom();
}

function dealBand(band: u32, height: u32, width: u32): void {
  const side = height * width;
  for (let box: u32 = 0, part: u32 = 0, edge: u32 = 0; box < height; box++) {
    shuffle<u8>(DIGITS, side);
    for (let digit = DIGITS; digit < DIGITS + side; part++)
      for (const end = digit + height; digit < end; digit++) setEdge(edge++, part, load<u8>(digit));
  }
  colourEdges(BAND_ORDER, side, height);
  for (let box: u32 = 0, part: u32 = 0; box < height; box++) {
    const rows = ROWS + (box * width + band) * side;
    for (const end = part + width; part < end; part++)
      for (let row: u32 = 0; row < height; row++) store<u8>(rows + partnerOf(part, row), band * height + row);
  }
}

function dealStack(stack: u32, side: u32, width: u32, grid: usize): void {
  const rows = ROWS + stack * width * side;
  for (let edge: u32 = 0; edge < width * side;)
    for (let digit: u32 = 0; digit < side; digit++, edge++) setEdge(edge, load<u8>(rows + edge), digit);
  colourEdges(STACK_ORDER, side, width);
  for (let row: u32 = 0, at = grid + stack * width; row < side; row++, at += side)
    for (let column: u32 = 0; column < width; column++) store<u8>(at + column, 1 + partnerOf(row, column));
}

/** The box's height and width must be those that `beginGrids` was given. */
export function makeGrid(height: u32, width: u32, grid: usize): void {
  const side = height * width;
  assertInWorkspace(grid, side * side);
  takeUpRandom(NUMBERS_PER_CELL * side * side);
  for (let band: u32 = 0; band < width; band++) dealBand(band, height, width);
  for (let stack: u32 = 0; stack < height; stack++) dealStack(stack, side, width, grid);
  handBackRandom();
}
