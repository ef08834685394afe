// Sudoku options, resolved into rules for one size of board.
import { type Cage, type CageGroup, cageGroups, type Sum, validateCages } from "./cages.js";
import { type Difficulty, type RatingRange, ratingRange } from "./difficulty.js";
import { GridcheckError } from "./errors.js";
import {
  boxGroups,
  type Group,
  lineGroups,
  listedGroups,
  regionGroups,
  regionMarks,
  validateGroups,
  type Variant,
  variantGroups,
  variants,
} from "./groups.js";
import { type CluePattern, cluePattern, type PatternName } from "./patterns.js";
import {
  areaOf,
  type Cells,
  type Shape,
  shapeName,
  type Size,
  square,
  squareOf,
  toShape,
  withinLimit,
} from "./shape.js";
import { oneOf, refuse, wholeNumber } from "./validate.js";

export interface SudokuRuleOptions {
  size?: Size;
  /** Rows and columns of a box. By default the squarest with no more rows than columns. */
  box?: readonly [rows: number, columns: number];
  variants?: readonly Variant[];
  /** Jigsaw regions in place of boxes: one character a cell, and equal characters form a region. */
  regions?: string;
  /** Further duplicate-free groups, as zero-based cell indices. */
  groups?: readonly (readonly number[])[];
  /** Killer cages: no digit twice in one, and its digits add up to its sum. */
  cages?: readonly Cage[];
  /** Allow no blank. */
  complete?: boolean;
  /** Require the places of the clues to have this symmetry. */
  pattern?: PatternName;
  /** Require exactly one solution. */
  unique?: boolean;
  /** Require one solution, and that no clue can go. */
  minimal?: boolean;
  /** Require one solution, and rate each classic 9x9 puzzle. */
  rate?: boolean;
  /** Require one solution, and a rating of this level or within this range. */
  difficulty?: Difficulty;
  /** Where a search gives up. Default 1,000,000. */
  maxGuesses?: number;
}

export const ownRuleNames = ["regions", "cages"] as const;
/** A rule that each record may bring with it. */
export type OwnRule = (typeof ownRuleNames)[number];

export interface SudokuRules {
  readonly kind: "sudoku";
  readonly shape: Shape;
  readonly cellCount: number;
  /** Digits run from 1 to this. */
  readonly highest: number;
  /** Rows, then columns, then boxes or regions, then the rest: the order in which a finding names them. */
  readonly groups: readonly Group[];
  /** Each cage is one of these, and a group too. */
  readonly sums: readonly Sum[];
  /** Whether there are cages, here or in each record. */
  readonly isKiller?: boolean;
  readonly box: Shape | undefined;
  /** Only rows, columns and boxes. */
  readonly classic: boolean;
  readonly complete: boolean;
  readonly pattern?: CluePattern;
  readonly unique: boolean;
  readonly minimal: boolean;
  readonly isRated?: boolean;
  readonly difficulty?: RatingRange;
  readonly maxGuesses: number;
  readonly description: string;
}

const LONGEST_SEARCH_SIDE = 36;
const DEFAULT_MAX_GUESSES = 1_000_000;

export function boxesOf(side: number): Shape[] {
  const boxes: Shape[] = [];
  for (let rows = 1; rows <= side; rows++) if (side % rows === 0) boxes.push({ rows, columns: side / rows });
  return boxes;
}

function defaultBox(side: number): Shape {
  return boxesOf(side).findLast(({ rows, columns }) => rows <= columns)!;
}

/** The shape that the options demand, if they do. */
export function impliedSudokuShape({ size, box, regions }: SudokuRuleOptions): Shape | undefined {
  if (size !== undefined) return toShape("size", size);
  if (box !== undefined) return square(areaOf(toShape("box", box)));
  if (regions === undefined) return undefined;
  const { length } = regionMarks(regions);
  return squareOf(length) ?? refuse(`the region map has ${length} characters, which fill no square board`);
}

export function requireSearchable({ shape }: Pick<SudokuRules, "shape">, what = "searching is"): void {
  if (shape.rows <= LONGEST_SEARCH_SIDE) return;
  const limit = `${LONGEST_SEARCH_SIDE}x${LONGEST_SEARCH_SIDE}`;
  throw new GridcheckError("past-limit", `${what} limited to ${limit} boards, and this one is ${shapeName(shape)}`);
}

/** Whether the options ask for one solution, or for what implies it. */
export function searches(options: Pick<SudokuRuleOptions, "unique" | "minimal" | "rate" | "difficulty">): boolean {
  return Boolean(options.unique || options.minimal || rates(options));
}

export function rates({ rate, difficulty }: Pick<SudokuRuleOptions, "rate" | "difficulty">): boolean {
  return Boolean(rate || difficulty);
}

/** The checks that need no board. Returns the variants, in their fixed order. */
export function validateSudokuOptions(options: SudokuRuleOptions): Variant[] {
  const { variants: chosen = [], box, regions, groups = [], maxGuesses = DEFAULT_MAX_GUESSES } = options;
  if (!Array.isArray(chosen)) refuse("variants must be an array");
  for (const variant of chosen) oneOf("a variant", variant, variants);
  if ([box !== undefined, regions !== undefined, chosen.includes("latin")].filter(Boolean).length > 1) {
    refuse("give only one of a box, regions and the latin variant: each says what the boxes are");
  }
  validateGroups(groups);
  validateCages(options.cages ?? []);
  wholeNumber("the most guesses", maxGuesses, 0);
  return variants.filter((variant) => chosen.includes(variant));
}

/** `own` are the rules that `withOwnGroups` will add for each record. */
export function sudokuRules(options: SudokuRuleOptions, shape: Shape, own: readonly OwnRule[] = []): SudokuRules {
  const chosen = validateSudokuOptions(options);
  const { regions, pattern, complete = false, minimal = false, maxGuesses = DEFAULT_MAX_GUESSES } = options;
  const side = withinLimit("sudoku", shape).rows;
  if (shape.columns !== side) refuse(`a Sudoku is square, so its size cannot be ${shapeName(shape)}`);
  const box = options.box === undefined ? defaultBox(side) : toShape("box", options.box);
  if (areaOf(box) !== side)
    refuse(`a ${shapeName(box)} box does not tile a ${shapeName(shape)} board: it needs ${side} cells`);
  const unique = searches(options);
  if (unique) requireSearchable({ shape });
  const cages = cageGroups(options.cages ?? [], side);
  const hasCages = cages.length > 0 || own.includes("cages");
  if (hasCages) requireSearchable({ shape }, "cages are");

  if (options.box && own.includes("regions"))
    refuse("a box does not combine with each record's own regions, which replace the boxes");
  const isJigsaw = regions !== undefined || own.includes("regions");
  const hasBoxes = !isJigsaw && !chosen.includes("latin");
  const listed = listedGroups(options.groups ?? [], side * side);
  const extra = [
    ...(regions === undefined ? [] : regionGroups(side, regionMarks(regions))),
    ...chosen.flatMap((variant) => variantGroups[variant](side, box)),
    ...listed,
    ...cages,
  ];
  const difficulty = options.difficulty ? ratingRange(options.difficulty) : undefined;
  const demands = [
    hasBoxes && `${shapeName(box)} boxes`,
    isJigsaw && "jigsaw regions",
    ...chosen,
    listed.length > 0 && "extra groups",
    hasCages && "killer cages",
    complete && "complete",
    pattern && `${pattern} pattern`,
    unique && (minimal ? "minimal" : "unique"),
    difficulty && `difficulty ${difficulty.name}`,
  ];
  const rules: SudokuRules = {
    kind: "sudoku",
    shape,
    cellCount: side * side,
    highest: side,
    groups: [...lineGroups(side), ...(hasBoxes ? boxGroups(side, box) : []), ...extra],
    sums: cages,
    isKiller: hasCages,
    box: hasBoxes ? box : undefined,
    classic: hasBoxes && !hasCages && extra.length === 0,
    complete,
    pattern: pattern && cluePattern(pattern, side),
    unique,
    minimal,
    isRated: rates(options),
    difficulty,
    maxGuesses,
    description: [`${shapeName(shape)} Sudoku`, ...demands.filter(Boolean)].join(", "),
  };
  if (rules.isRated && !isClassicNine(rules)) refuse(`ratings are for classic 9x9 Sudoku, not ${rules.description}`);
  return rules;
}

/** Whether the answer has no blank, and keeps the puzzle's clues. */
export function completes(answer: Cells, puzzle: Cells): boolean {
  return answer.every((digit, at) => digit > 0 && (puzzle[at] === 0 || puzzle[at] === digit));
}

export function isCage(group: Group): group is CageGroup {
  return group.rule === "cage";
}

/** The rules for one record. */
export function withOwnGroups(rules: SudokuRules, own: readonly Group[]): SudokuRules {
  return { ...rules, groups: rules.groups.concat(own), sums: rules.sums.concat(own.filter(isCage)) };
}

export function isClassicNine({ classic, box }: SudokuRules): boolean {
  return classic && box?.rows === 3 && box.columns === 3;
}

export interface GroupRuleOptions {
  /** Cells a record, at most 65,536. */
  cellCount: number;
  /** Cells hold 1 to this, at most 1,000,000, or 0 for none. */
  symbols: number;
  groups: readonly (readonly number[])[];
}

/** Groups alone, on a record seen as one row of cells. */
export function groupRules({ cellCount, symbols, groups }: GroupRuleOptions): SudokuRules {
  return {
    kind: "sudoku",
    shape: { rows: 1, columns: wholeNumber("cellCount", cellCount, 1, 65_536) },
    cellCount,
    highest: wholeNumber("symbols", symbols, 1, 1_000_000),
    groups: listedGroups(groups, cellCount),
    sums: [],
    box: undefined,
    classic: false,
    complete: false,
    unique: false,
    minimal: false,
    maxGuesses: 0,
    description: "groups",
  };
}
