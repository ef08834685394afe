// Says what is wrong with a Sudoku whose cells are in range.
import type { Constraint, Unapplied } from "../../core/constraint.js";
import type { Fault } from "../../core/fault.js";
import { groupBy } from "../../core/lists.js";
import { codeOf, type Condition, type Group, mayHold } from "../../core/primitives.js";
import { cellName, type Cells } from "../../core/shape.js";
import { slabBoard } from "../../core/slab.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { plural } from "../../core/words.js";
import type { Notation } from "../notation.js";
import { unequalTotals } from "./rules/cages.js";
import { ruleOf } from "./rules/registry.js";
import { digitName } from "./symbols.js";

/** So many groups have a bit in a mask, which is enough for a 9x9's rows, columns and boxes. */
const MASKED_GROUPS = 32;
/** For each cell, the bits of its groups, under the rules that were last asked about. */
let masked: { groups: readonly Group[]; masks: Int32Array } | undefined;
/** Digits that are 64 apart share an entry, which only makes more groups suspect. */
const groupsOfDigit = new Int32Array(64);

function masksOf(groups: readonly Group[], cellCount: number): Int32Array {
  if (masked?.groups !== groups) {
    const masks = slabBoard(cellCount);
    for (const [index, { cells }] of groups.slice(0, MASKED_GROUPS).entries())
      for (const cell of cells) masks[cell]! |= 1 << index;
    masked = { groups, masks };
  }
  return masked.masks;
}

/** A bit for each of the first groups that may repeat a digit. It looks at each cell once, rather than once a group. */
function suspectGroups(board: Cells, groups: readonly Group[]): number {
  const masks = masksOf(groups, board.length);
  let suspects = 0;
  groupsOfDigit.fill(0);
  for (let cell = 0; cell < board.length; cell++) {
    const digit = board[cell]!;
    // Blanks come at random, so they lose their groups without a branch.
    const mask = masks[cell]! & ((0 - digit) >> 31);
    const met = groupsOfDigit[digit & 63]!;
    suspects |= met & mask;
    groupsOfDigit[digit & 63] = met | mask;
  }
  return suspects;
}

/** Where in a group each digit was last met. It is never cleared, so an entry counts only if the group bears it out. */
let lastMet = new Int32Array(0);

/** The first cell in reading order that repeats a digit, in the first group where it does. */
function duplicateDigit(
  board: Cells,
  { primitives: { groups }, shape, highest }: SudokuRules,
  name: (digit: number) => string,
): Fault | undefined {
  let found: { group: Constraint; earlier: number; later: number } | undefined;
  let limit = board.length;
  if (lastMet.length <= highest) lastMet = new Int32Array(highest + 1);
  const suspects = suspectGroups(board, groups);
  for (let index = 0; index < groups.length; index++) {
    if (index < MASKED_GROUPS && !(suspects & (1 << index))) continue;
    const group = groups[index]!;
    const { cells } = group;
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
  const { group: constraint, earlier, later } = found;
  const where = `${cellName(earlier, shape)} and ${cellName(later, shape)}`;
  const message = `digit ${name(board[later]!)} twice ${ruleOf(constraint).within!(constraint)}: ${where}`;
  return { code: "duplicate-digit", message, cells: [earlier, later], constraint };
}

/** Each constraint that the board does not meet, with the first of its conditions that fails. */
function* unmet(board: Cells, { constraints, layout, primitives }: SudokuRules): Generator<[Constraint, Condition]> {
  for (const constraint of primitives.conditions.length > 0 ? constraints : []) {
    const failed = ruleOf(constraint)
      .lower?.(constraint, layout)
      .find((each) => !mayHold(each, board, layout.side));
    if (failed) yield [constraint, failed];
  }
}

function wrongTotal({ layout }: SudokuRules): Fault | undefined {
  const totals = unequalTotals(layout.stated, layout.side);
  if (!totals) return undefined;
  const message = `the cages cover the board and add up to ${totals.stated}, but its digits add up to ${totals.due}`;
  return { code: "wrong-sum", message, constraint: { rule: "cage", cells: [] } };
}

function brokenRule(board: Cells, rules: SudokuRules): Fault | undefined {
  const faults = Array.from(unmet(board, rules), ([constraint, failed]): Fault => ({
    code: codeOf(failed),
    message: ruleOf(constraint).explain!(constraint, board, rules.highest, failed),
    cells: [...new Set(constraint.cells)],
    constraint,
  }));
  return faults.find(({ code }) => code === "wrong-sum") ?? wrongTotal(rules) ?? faults[0];
}

export function unknownRule(unapplied: Unapplied | undefined): Fault | undefined {
  return unapplied && { code: "unknown-rule", field: unapplied.field, message: unapplied.message };
}

function cellsWhere(board: Cells, test: (cell: number) => boolean): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < board.length; cell++) if (test(cell)) cells.push(cell);
  return cells;
}

export function conflictsIn(board: Cells, rules: SudokuRules): number[] {
  const repeatsIn = (group: Group): number[] => {
    const filled = groupBy(
      group.cells.filter((cell) => board[cell] !== 0),
      (cell) => board[cell],
    );
    return [...filled.values()].filter(({ length }) => length > 1).flat();
  };
  // A cage with a repeat has no sum to speak of.
  const broken = [...unmet(board, rules)].filter(([each]) => !ruleOf(each).within || repeatsIn(each).length === 0);
  const guilty = [...rules.primitives.groups.flatMap(repeatsIn), ...broken.flatMap(([{ cells }]) => cells)];
  return [...new Set(guilty)].sort((a, b) => a - b);
}

function unfinished(
  board: Cells,
  rules: SudokuRules,
  name: (digit: number) => string,
  puzzle?: Cells,
): Fault | undefined {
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

/** With `puzzle`, the board is checked as its solution. */
export function sudokuFault(
  board: Cells,
  rules: SudokuRules,
  { alphabet }: Notation,
  puzzle?: Cells,
): Fault | undefined {
  const name = (digit: number): string => digitName(digit, alphabet);
  return (
    duplicateDigit(board, rules, name) ??
    brokenRule(board, rules) ??
    (puzzle || rules.complete ? unfinished(board, rules, name, puzzle) : undefined) ??
    unknownRule(rules.unknown)
  );
}
