// The rules of every kind.
import type { SudokuRuleOptions, SudokuRules } from "./sudoku.js";
import type { TableRules } from "./table.js";
import type { TourRuleOptions, TourRules } from "./tour.js";

/** Those that the engines take. */
export type BoardRules = SudokuRules | TourRules;
export type Rules = BoardRules | TableRules;
export type RuleOptions = SudokuRuleOptions & TourRuleOptions;
