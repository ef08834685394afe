// What gridcheck is measured against: the code people write first, and the best plain TypeScript we could write.
import { isKnightMove } from "../src/core/tour.js";

type Cells = Uint8Array | Int32Array;
/** Returns the number of valid boards. */
export type Checker = (cells: Cells) => number;

function countValid(cells: Cells, cellCount: number, isValid: (board: Cells) => boolean): number {
  let valid = 0;
  for (let at = 0; at < cells.length; at += cellCount) valid += Number(isValid(cells.subarray(at, at + cellCount)));
  return valid;
}

export const textbookSudoku: Checker = (cells) =>
  countValid(cells, 81, (board) => {
    const groups = Array.from({ length: 27 }, () => new Set<number>());
    return board.every((digit, cell) => {
      const [row, column] = [Math.floor(cell / 9), cell % 9];
      const own = [groups[row]!, groups[9 + column]!, groups[18 + row - (row % 3) + Math.floor(column / 3)]!];
      return digit === 0 || (digit >= 1 && digit <= 9 && own.every((group) => !group.has(digit) && group.add(digit)));
    });
  });

export const textbookTour: Checker = (cells) =>
  countValid(cells, 64, (grid) => {
    if (grid[0] !== 0 || new Set(grid).size !== 64 || grid.some((step) => step < 0 || step > 63)) return false;
    const path = [...grid.keys()].toSorted((a, b) => grid[a]! - grid[b]!);
    return path.every((square, step) => step === 0 || isKnightMove(path[step - 1]!, square, 8));
  });

function repeat(count: number, glue: string, each: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => each(index)).join(glue);
}

/** Compiled afresh for each use, so that V8 sees only one type of array in it. */
function compile(body: string, table?: Uint8Array): Checker {
  // oxlint-disable-next-line no-implied-eval -- written out by hand, the unrolled code would run to pages
  const create = new Function("table", `return (cells) => { let valid = 0; ${body} return valid; }`) as (
    table?: Uint8Array,
  ) => Checker;
  return create(table);
}

/** Branch-free, a row at a time, by the kernel's own argument: the groups' ORs must add up to three times the cells' sum. */
export function unrolledSudoku(): Checker {
  const third = (at: number): string => `(${repeat(3, "|", (cell) => `bit${3 * at + cell}`)})`;
  return compile(`
    for (let at = 0; at < cells.length; ) {
      let ${repeat(9, ",", (column) => `column${column} = 0`)}, sum = 0, unions = 0, digits = 0;
      for (let band = 0; band < 3; band++) {
        let box0 = 0, box1 = 0, box2 = 0;
        for (const end = at + 27; at < end; at += 9) {
          ${repeat(9, "", (c) => `const digit${c} = cells[at + ${c}], bit${c} = (1 << digit${c}) >> 1; column${c} |= bit${c}; digits |= digit${c};`)}
          ${repeat(3, "", (box) => `const third${box} = ${third(box)}; box${box} |= third${box};`)}
          unions = (unions + (third0 | third1 | third2)) | 0;
          sum = (sum + ${repeat(9, "+", (column) => `bit${column}`)}) | 0;
        }
        unions = (unions + box0 + box1 + box2) | 0;
      }
      const inRange = digits >>> 4 === 0 && (${repeat(9, "|", (column) => `column${column}`)}) < 512;
      if (inRange && unions + ${repeat(9, "+", (column) => `column${column}`)} === 3 * sum) valid++;
    }`);
}

/** Inverts without a test, then looks each move up. A repeated step leaves another's square at 64, from which no move is legal. */
export function unrolledTour(): Checker {
  const isLegal = new Uint8Array(65 * 128).map((_, pair) =>
    Number(pair >> 7 < 64 && (pair & 127) < 64 && isKnightMove(pair >> 7, pair & 127, 8)),
  );
  const body = `
    const path = new Uint8Array(64), words = new Int32Array(path.buffer);
    for (let at = 0; at < cells.length; at += 64) {
      ${repeat(16, "", (word) => `words[${word}] = 0x40404040;`)}
      let steps = 0, step;
      ${repeat(64, "", (square) => `step = cells[at + ${square}]; steps |= step; path[step & 63] = ${square};`)}
      let legal = Number(steps >>> 6 === 0 && path[0] === 0), from, to = 0;
      ${repeat(63, "", (move) => `from = to; to = path[${move + 1}]; legal &= table[(from << 7) | to];`)}
      valid += legal;
    }`;
  return compile(body, isLegal);
}
