// All that the engines know of a Sudoku's rules. Every rule is lowered to these five.
import { range } from "./lists.js";
import type { VerdictCode } from "./verdicts.js";

/** A bit for each digit, the lowest for 1. */
export type Digits = number;

interface OnCells {
  readonly cells: readonly number[];
}

/** No digit occurs twice in the cells, of which there is at least one. */
export interface Group extends OnCells {
  readonly kind?: undefined;
}

/** Each cell holds one of the digits. */
export interface Allowed extends OnCells {
  readonly kind: "allowed";
  readonly digits: Digits;
}

/** It holds between each cell and the next. */
export interface Relation extends OnCells {
  readonly kind: "relation";
  /** For each digit, those that may follow it. */
  readonly followers: readonly Digits[];
}

/** No cell is listed twice. */
export interface Sum extends OnCells {
  readonly kind: "sum";
  readonly total: number;
  /** Each is 1 where this is absent, and none is 0. */
  readonly weights?: readonly number[];
  /** Whether the cells are a group too, as a cage's are. Such a sum has no weights. */
  readonly areDistinct: boolean;
}

/** From one state to another, by one of the digits in the cell at this place. */
export interface Transition {
  readonly at: number;
  readonly from: number;
  readonly to: number;
  readonly digits: Digits;
}

export const [START, ACCEPTED] = [0, 1];

/** The digits along the cells lead from START to ACCEPTED. */
export interface Automaton extends OnCells {
  readonly kind: "automaton";
  /** In order of their places. No state occurs at two places, and their numbers have 16 bits. */
  readonly transitions: readonly Transition[];
}

export type Condition = Allowed | Relation | Sum | Automaton;

export interface Primitives<Each extends Group = Group> {
  readonly groups: readonly Each[];
  readonly conditions: readonly Condition[];
}

export function digitsWhere(side: number, test: (digit: number) => boolean): Digits {
  return range(side).reduce((digits, at) => digits | (Number(test(at + 1)) << at), 0);
}

function followersOf(digits: Digits, followers: readonly Digits[]): Digits {
  return followers.reduce((all, own, at) => ((digits >> at) & 1 ? all | own : all), 0);
}

/** Whether further, different digits in the blanks can bring cells with no repeat to their total. */
function canReachWithoutRepeat(board: ArrayLike<number>, { cells, total }: Sum, side: number): boolean {
  const held = cells.map((cell) => board[cell]!).filter(Boolean);
  const left = held.reduce((rest, digit) => rest - digit, total);
  if (left < 0 || left > side * side) return false;
  // For each number of digits, a bit for each total that so many can make.
  const totals = range(cells.length - held.length + 1).map((count) => BigInt(count === 0));
  for (let digit = 1; digit <= side; digit++) {
    if (held.includes(digit)) continue;
    for (let count = totals.length - 1; count > 0; count--) totals[count]! |= totals[count - 1]! << BigInt(digit);
  }
  return ((totals.at(-1)! >> BigInt(left)) & 1n) === 1n;
}

function isWithinReach(board: ArrayLike<number>, { cells, total, weights }: Sum, side: number): boolean {
  let [least, most] = [0, 0];
  cells.forEach((cell, at) => {
    const ends = [board[cell] || 1, board[cell] || side].map((digit) => digit * (weights?.[at] ?? 1));
    least += Math.min(...ends);
    most += Math.max(...ends);
  });
  return least <= total && total <= most;
}

/** False only if no filling of the blanks meets the condition. */
export function mayHold(condition: Condition, board: ArrayLike<number>, side: number): boolean {
  if (condition.kind === "sum")
    return (condition.areDistinct ? canReachWithoutRepeat : isWithinReach)(board, condition, side);
  const options = condition.cells.map((cell) => (board[cell] ? 1 << (board[cell] - 1) : (1 << side) - 1));
  if (condition.kind === "allowed") return options.every((digits) => digits & condition.digits);
  if (condition.kind === "relation")
    return options.reduce((before, digits) => digits & followersOf(before, condition.followers)) !== 0;
  const reached = new Set([START]);
  for (const { at, from, to, digits } of condition.transitions)
    if (reached.has(from) && options[at]! & digits) reached.add(to);
  return reached.has(ACCEPTED);
}

/** What a board gets that does not meet the condition. */
export function codeOf(condition: Condition): VerdictCode & ("wrong-sum" | "broken-rule") {
  return condition.kind === "sum" && condition.areDistinct ? "wrong-sum" : "broken-rule";
}
