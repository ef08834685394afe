// The rules of every kind, as the engines take them.
import type { SudokuRuleOptions, SudokuRules } from "./sudoku.js";
import type { TourRuleOptions, TourRules } from "./tour.js";

export type Rules = SudokuRules | TourRules;
export type RuleOptions = SudokuRuleOptions & TourRuleOptions;
