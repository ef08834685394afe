// The two kinds of board behind one type.
import type { Fault } from "./fault.js";
import { type Cells, type KindName, type Shape, toShape } from "./shape.js";
import { sudokuFault } from "../kinds/sudoku/faults.js";
import { impliedSudokuShape, type SudokuRuleOptions, type SudokuRules, sudokuRules } from "./sudoku.js";
import { tourFault } from "../kinds/tour/faults.js";
import { type TourRuleOptions, type TourRules, tourRules } from "./tour.js";

export type Rules = SudokuRules | TourRules;
export type RuleOptions = SudokuRuleOptions & TourRuleOptions;

/** The shape that the options demand, if they do. */
export function impliedShape(kind: KindName, options: RuleOptions): Shape | undefined {
  if (kind === "sudoku") return impliedSudokuShape(options);
  return options.size === undefined ? undefined : toShape("size", options.size);
}

const MOST_REMEMBERED = 32;
const remembered = new Map<string, Rules>();

/** Equal options give the same object, which spares building the groups again and lets an engine keep its tables. */
export function rulesFor<Of extends KindName>(kind: Of, options: RuleOptions, shape: Shape): Rules & { kind: Of } {
  const { box, variants, regions, groups, complete, unique, minimal, maxGuesses, form, base, start, closed } = options;
  const chosen = { box, variants, regions, groups, complete, unique, minimal, maxGuesses, form, base, start, closed };
  const key = `${kind} ${shape.rows} ${shape.columns} ${JSON.stringify(chosen)}`;
  let rules = remembered.get(key);
  if (!rules) {
    rules = kind === "sudoku" ? sudokuRules(chosen, shape) : tourRules(chosen, shape);
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(key, rules);
  }
  return rules as Rules & { kind: Of };
}

/** Spells a digit in the input's alphabet, or in decimal. */
export function digitName(digit: number, alphabet?: string): string {
  return alphabet?.[digit - 1] ?? String(digit);
}

/** The first fault that needs no search, in a board whose cells are in range. */
export function ruleFault(board: Cells, rules: Rules, alphabet?: string, puzzle?: Cells): Fault | undefined {
  if (rules.kind === "tour") return tourFault(board, rules);
  return sudokuFault(board, rules, (digit) => digitName(digit, alphabet), puzzle);
}
