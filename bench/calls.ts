// One board a call, as nested lists, beside the loop that a newcomer would write.
import { generateSudokus, generateTours, isValidKnightTour, isValidSudoku } from "gridcheck";
import { countOf, inRows } from "../src/core/lists.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

function loopSudoku(board: readonly (readonly string[])[]): boolean {
  const seen = new Int32Array(27);
  for (let row = 0; row < 9; row++) {
    for (let column = 0; column < 9; column++) {
      const cell = board[row]![column]!;
      if (cell === ".") continue;
      const bit = 1 << (cell.charCodeAt(0) - 48);
      const box = 18 + row - (row % 3) + Math.floor(column / 3);
      if ((seen[row]! | seen[9 + column]! | seen[box]!) & bit) return false;
      seen[row]! |= bit;
      seen[9 + column]! |= bit;
      seen[box]! |= bit;
    }
  }
  return true;
}

function loopTour(grid: readonly (readonly number[])[]): boolean {
  const side = grid.length;
  const path: number[] = [];
  path.length = side * side;
  for (let row = 0; row < side; row++)
    for (let column = 0; column < side; column++) path[grid[row]![column]!] = row * side + column;
  for (let step = 1; step < path.length; step++) {
    const from = path[step - 1]!;
    const to = path[step]!;
    if (Math.abs((Math.floor(to / side) - Math.floor(from / side)) * ((to % side) - (from % side))) !== 2) return false;
  }
  return path[0] === 0;
}

export function raceCalls({ boards, rounds }: Settings): Race[] {
  const count = Math.ceil(boards / 40);
  function time<Board>(title: string, all: Board[], ...[loop, ours]: ((board: Board) => boolean)[]): Race {
    const each = { boards: count, answer: count };
    const entrants = [
      { ...each, name: "the textbook loop", run: () => countOf(all, (board) => loop!(board)) },
      { ...each, name: "gridcheck", isOurs: true, run: () => countOf(all, (board) => ours!(board)) },
    ];
    return race(title, entrants, rounds);
  }
  const symbols = Array.from(generateSudokus({ count, seed: 11 }), (digit) => String(digit || "."));
  const steps = generateTours({ count, seed: 11, size: 7 });
  return [
    time("isValidSudoku, rows of characters", inRows(inRows(symbols, 9), 9), loopSudoku, isValidSudoku),
    time("isValidKnightTour, 7x7", inRows(inRows(steps, 7), 7), loopTour, isValidKnightTour),
  ];
}
