// Thermometers and arrows: lines that share no cell, and cross neither each other nor themselves.
import type { Constraint, Point } from "../../core/constraint.js";
import { countOf, sum } from "../../core/lists.js";
import { middleOf, NEIGHBOURS, pointOf, reachedFrom } from "../../puzzles/sudoku/rules/geometry.js";
import type { Design } from "./design.js";

// prettier-ignore
const KING_MOVES: readonly Point[] = [...NEIGHBOURS, [-1, -1], [-1, 1], [1, -1], [1, 1]];
/** The share of the cells that lines take. */
const COVER = 0.5;

interface LineKind {
  /** In cells, on a board of this side. */
  longest(side: number): number;
  /** Whether a line with these digits could go on to be one of its kind, and whether it is one. */
  mayBecome(digits: readonly number[]): boolean;
  is(digits: readonly number[]): boolean;
  constraintOn(cells: number[], side: number): Constraint;
}

const SHORTEST = 3;

/** Two diagonal steps cross where they have the same middle. */
function middlesOf(line: readonly number[], side: number): string[] {
  return line.slice(1).map((cell, at) => middleOf([line[at]!, cell], side).join());
}

function meetsItself(line: readonly number[], side: number): boolean {
  return new Set(line).size < line.length || new Set(middlesOf(line, side)).size < line.length - 1;
}

/** Every line of the kind that goes on from `start`, turning by at most a right angle. */
function* linesFrom(start: readonly number[], kind: LineKind, solution: Uint8Array, side: number): Generator<number[]> {
  const digits = start.map((cell) => solution[cell]!);
  if (start.length > kind.longest(side) || !kind.mayBecome(digits) || meetsItself(start, side)) return;
  if (start.length >= SHORTEST && kind.is(digits)) yield [...start];
  const [last, before = last] = start
    .slice(-2)
    .reverse()
    .map((cell) => pointOf(cell, side));
  const onward = KING_MOVES.filter(
    ([down, across]) => down * (last![0] - before![0]) + across * (last![1] - before![1]) >= 0,
  );
  for (const cell of reachedFrom(start.at(-1)!, onward, side)) yield* linesFrom([...start, cell], kind, solution, side);
}

/** Long lines tell a solver most, and those with few diagonal steps and turns are the easiest to follow. */
function scoreOf(line: readonly number[], side: number): number {
  const steps = line.slice(1).map((cell, at) => cell - line[at]!);
  const diagonals = countOf(steps, (step) => Math.abs(step) !== 1 && Math.abs(step) !== side);
  const turns = steps.filter((step, at) => at > 0 && step !== steps[at - 1]).length;
  return line.length - 0.5 * diagonals - 0.3 * turns;
}

function lines(kind: LineKind): Design {
  return {
    role: "rules",
    draw({ rules: { highest: side, cellCount }, random, nextGrid }) {
      const solution = nextGrid();
      const [taken, middles] = [new Set<number>(), new Set<string>()];
      const all = random.order(cellCount).flatMap((cell) => [...linesFrom([cell], kind, solution, side)]);
      const ranked = all
        .map((line) => ({ line, rank: scoreOf(line, side) + random.fraction() }))
        .sort((a, b) => b.rank - a.rank);
      const chosen: number[][] = [];
      for (const { line } of ranked) {
        if (taken.size >= COVER * cellCount) break;
        if (line.some((cell) => taken.has(cell)) || middlesOf(line, side).some((middle) => middles.has(middle)))
          continue;
        for (const cell of line) taken.add(cell);
        for (const middle of middlesOf(line, side)) middles.add(middle);
        chosen.push(line);
      }
      return {
        solution,
        constraints: chosen.sort((a, b) => a[0]! - b[0]!).map((cells) => kind.constraintOn(cells, side)),
      };
    },
  };
}

export const thermo = lines({
  // One with every digit on it would give them all away.
  longest: (side) => Math.max(SHORTEST, side - 2),
  mayBecome: (digits) => digits.length < 2 || digits.at(-2)! < digits.at(-1)!,
  is: () => true,
  constraintOn: (cells) => ({ rule: "thermometer", cells }),
});

export const arrow = lines({
  longest: (side) => (side > 6 ? 5 : 4),
  mayBecome: ([bulb, ...shaft]) => sum(shaft) <= bulb!,
  is: ([bulb, ...shaft]) => sum(shaft) === bulb,
  constraintOn: (cells, side) => ({ rule: "arrow", cells, value: 1, origin: pointOf(cells[0]!, side) }),
});
