// Boards in memory, one thread. The wasm figures include the copy into the module's memory.
import { checkSudokus, checkTours } from "gridcheck";
import { formatCount } from "../src/core/words.js";
import { type Checker, textbookSudoku, textbookTour, unrolledSudoku, unrolledTour } from "./baselines.js";
import { CELLS, type Kind, makeBoards, validAmong } from "./boards.js";
import { type Entrant, type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const contests = {
  sudoku: { title: "9x9 Sudoku", textbook: textbookSudoku, unrolled: unrolledSudoku, check: checkSudokus },
  tour: { title: "8x8 tours", textbook: textbookTour, unrolled: unrolledTour, check: checkTours },
};

export function raceKind(kind: Kind, { boards, rounds }: Pick<Settings, "boards" | "rounds">): Race {
  const { title, textbook, unrolled, check } = contests[kind];
  const { cells: bytes } = makeBoards(kind, boards);
  const words = Int32Array.from(bytes);
  const size = Math.sqrt(CELLS[kind]);
  /** The slow entrants get a part of the boards. */
  const enter = (name: string, checker: Checker, cells: Uint8Array | Int32Array, share = 1): Entrant => {
    const count = Math.ceil(boards * share);
    const part = cells.subarray(0, count * CELLS[kind]);
    return {
      name,
      boards: count,
      run: () => checker(part),
      answer: validAmong(count),
      isOurs: name.startsWith("gridcheck"),
    };
  };
  const entrants = [
    enter("textbook Sets", textbook, bytes, 0.02),
    enter("TypeScript engine", (cells) => check(cells, { size, engine: "ts" }).valid, bytes, 0.1),
    enter("unrolled TypeScript, Int32Array", unrolled(), words),
    enter("unrolled TypeScript, Uint8Array", unrolled(), bytes),
    enter("gridcheck, Int32Array", (cells) => check(cells, { size }).valid, words),
    enter("gridcheck, Uint8Array", (cells) => check(cells, { size }).valid, bytes),
  ];
  return race(`${title} in memory, ${formatCount(boards)} boards`, entrants, rounds);
}

export function raceKernels(settings: Settings): Race[] {
  return [raceKind("sudoku", settings), raceKind("tour", settings)];
}
