// Says what is wrong with a Sudoku whose cells are in range.
import { type CageGroup, canReachSum } from "../../boards/cages.js";
import type { Fault } from "../../boards/fault.js";
import type { Group } from "../../boards/groups.js";
import { groupBy, sum } from "../../boards/lists.js";
import { cellName, type Cells } from "../../boards/shape.js";
import { isCage, type SudokuRules } from "../../boards/sudoku.js";
import { plural } from "../../boards/words.js";
import type { Notation } from "../kind.js";
import { digitName } from "./symbols.js";

function placeOf({ rule, number }: Group): string {
  if (number === undefined) return `a ${rule.replace("anti-", "")}'s move apart (${rule})`;
  return `in ${rule === "windoku" ? "windoku window" : rule} ${number}`;
}

/** A quick test that clears most groups. Digits that are 32 apart share a bit. */
function mayRepeat(board: Cells, cells: readonly number[]): boolean {
  let seen = 0;
  let twice = 0;
  for (let at = 0; at < cells.length; at++) {
    const digit = board[cells[at]!]!;
    // Blanks come at random, so they are given no bit without a branch.
    const bit = ((0 - digit) >>> 31) << digit;
    twice |= seen & bit;
    seen |= bit;
  }
  return twice !== 0;
}

/** Where in a group each digit was last met. It is never cleared, so an entry counts only if the group bears it out. */
let lastMet = new Int32Array(0);

/** The first cell in reading order that repeats a digit, in the first group where it does. */
function duplicateDigit(
  board: Cells,
  { groups, shape, highest }: SudokuRules,
  name: (digit: number) => string,
): Fault | undefined {
  let found: { group: Group; earlier: number; later: number } | undefined;
  let limit = board.length;
  if (lastMet.length <= highest) lastMet = new Int32Array(highest + 1);
  for (const group of groups) {
    const { cells } = group;
    if (cells[0]! >= limit || !mayRepeat(board, cells)) continue;
    for (let at = 0; at < cells.length && cells[at]! < limit; at++) {
      const digit = board[cells[at]!]!;
      const met = lastMet[digit]!;
      lastMet[digit] = at;
      if (digit === 0 || met >= at || board[cells[met]!] !== digit) continue;
      limit = cells[at]!;
      found = { group, earlier: cells[met]!, later: limit };
    }
  }
  if (!found) return undefined;
  const { group, earlier, later } = found;
  const where = `${cellName(earlier, shape)} and ${cellName(later, shape)}`;
  const message = `digit ${name(board[later]!)} twice ${placeOf(group)}: ${where}`;
  return { code: "duplicate-digit", message, cells: [earlier, later], group };
}

function wrongSum(board: Cells, { groups, shape, highest }: SudokuRules): Fault | undefined {
  const group = groups.find((each): each is CageGroup => isCage(each) && !canReachSum(board, each, highest));
  if (!group) return undefined;
  const { number, cells } = group;
  const digits = cells.map((cell) => board[cell]!).filter(Boolean);
  const blanks = cells.length - digits.length;
  const reason =
    blanks === 0
      ? `but ${digits.length === 1 ? "holds" : `${digits.join(" + ")} is`} ${sum(digits)}`
      : digits.length === 0
        ? `which ${blanks === 1 ? "no digit makes" : `no ${blanks} different digits make`}`
        : `which it cannot reach from ${digits.join(" + ")} with ${plural(blanks, "more different digit")}`;
  const message = `cage ${number} at ${cellName(cells[0]!, shape)} must add up to ${group.sum}, ${reason}`;
  return { code: "wrong-sum", message, cells, group };
}

function cellsWhere(board: Cells, test: (cell: number) => boolean): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < board.length; cell++) if (test(cell)) cells.push(cell);
  return cells;
}

export function conflictsIn(board: Cells, { groups, highest }: SudokuRules): number[] {
  const guilty = groups.flatMap((group) => {
    const filled = groupBy(
      group.cells.filter((cell) => board[cell] !== 0),
      (cell) => board[cell],
    );
    const repeats = [...filled.values()].filter(({ length }) => length > 1).flat();
    return repeats.length === 0 && isCage(group) && !canReachSum(board, group, highest) ? group.cells : repeats;
  });
  return [...new Set(guilty)].sort((a, b) => a - b);
}

/** With `puzzle`, the board is checked as its solution. */
export function sudokuFault(
  board: Cells,
  rules: SudokuRules,
  { alphabet }: Notation,
  puzzle?: Cells,
): Fault | undefined {
  const name = (digit: number): string => digitName(digit, alphabet);
  const broken = duplicateDigit(board, rules, name) ?? wrongSum(board, rules);
  if (broken || !(puzzle || rules.complete)) return broken;

  const blanks = cellsWhere(board, (cell) => board[cell] === 0);
  if (blanks.length > 0) {
    const first = cellName(blanks[0]!, rules.shape);
    const message =
      blanks.length === 1 ? `${first} is blank` : `${blanks.length} cells are blank, the first at ${first}`;
    return { code: "incomplete", message, cells: blanks };
  }
  const changed = puzzle ? cellsWhere(board, (cell) => puzzle[cell] !== 0 && puzzle[cell] !== board[cell]) : [];
  const [first] = changed;
  if (!puzzle || first === undefined) return undefined;
  const others = changed.length > 1 ? `, and ${plural(changed.length - 1, "more clue")} changed` : "";
  const change = `is ${name(puzzle[first]!)} in the puzzle but ${name(board[first]!)} in the solution`;
  return { code: "clue-changed", message: `${cellName(first, rules.shape)} ${change}${others}`, cells: changed };
}
