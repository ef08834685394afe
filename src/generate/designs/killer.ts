// Cages that cover the board, and leave one solution with no clue.
import type { Constraint } from "../../core/constraint.js";
import { bestBy, range, sum } from "../../core/lists.js";
import { rulesWith } from "../../puzzles/index.js";
import { neighboursOf } from "../../puzzles/sudoku/rules/geometry.js";
import { numbered } from "../../puzzles/sudoku/rules/groups.js";
import { asSet } from "../../puzzles/sudoku/rules/notation.js";
import { ofRule } from "../../puzzles/sudoku/rules/registry.js";
import type { Design, Workbench } from "./design.js";

/** How often each size of cage is aimed at, much as in newspapers. */
const SIZES = [2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5];
const LARGEST = 5;
/** Of the cages of one cell, which give a digit away. */
const MAX_SINGLES = 1;
/** A search that needs more marks a puzzle that few people could finish. */
const MAX_GUESSES = 50;
const MAX_REDRAWS = 30;

type Cage = number[];

/** Adds cages until every cell is in one. A cell that is left alone joins a neighbour's cage, if it can. */
function covered(kept: readonly Cage[], solution: Uint8Array, { rules, random }: Workbench): Cage[] {
  const side = rules.highest;
  const cageAt = new Map(kept.map((cage) => [...cage]).flatMap((cage) => cage.map((cell) => [cell, cage] as const)));
  const fits = (cage: Cage, cell: number): boolean => cage.every((other) => solution[other] !== solution[cell]);
  const freeAround = (cell: number): number[] => neighboursOf(cell, side).filter((other) => !cageAt.has(other));
  // The most cornered cell goes first, while it still has a neighbour to share a cage with.
  for (let free = random.order(solution.length); (free = free.filter((cell) => !cageAt.has(cell))).length > 0;) {
    const first = bestBy(free, (cell) => -freeAround(cell).length)!;
    const cage = [first];
    cageAt.set(first, cage);
    for (const size = Math.min(random.pick(SIZES), side - 1); cage.length < size;) {
      const next = random.pick(cage.flatMap(freeAround).filter((cell) => fits(cage, cell))) as number | undefined;
      if (next === undefined) break;
      cage.push(next);
      cageAt.set(next, cage);
    }
    const hosts = cage.length > 1 ? [] : neighboursOf(first, side).flatMap((cell) => [cageAt.get(cell) ?? cage]);
    const host = bestBy(
      hosts.filter((other) => other.length < LARGEST && fits(other, first)),
      ({ length }) => -length,
    );
    host?.push(first);
    if (host) cageAt.set(first, host);
  }
  return [...new Set(cageAt.values())];
}

function constraintsOf(cages: readonly Cage[], solution: Uint8Array): Constraint[] {
  const inOrder = cages.map(asSet).sort((a, b) => a[0]! - b[0]!);
  return ofRule(
    "cage",
    numbered(inOrder).map((cage) => ({ ...cage, value: sum(cage.cells.map((cell) => solution[cell]!)) })),
  );
}

/** A cell whose cage should be drawn again, or undefined if the cages will do. */
function flawIn(
  cages: readonly Cage[],
  solution: Uint8Array,
  { rules, random, engine }: Workbench,
): number | undefined {
  const singles = cages.filter(({ length }) => length === 1);
  if (singles.length > MAX_SINGLES) return random.pick(singles)[0];
  const caged = rulesWith(rules, { constraints: constraintsOf(cages, solution) });
  const limits = { limit: 2, maxGuesses: Math.min(MAX_GUESSES, rules.maxGuesses) };
  const { gaveUp, solutions } = engine.findSolutions(caged, new Uint8Array(solution.length), limits);
  const unsettled = range(solution.length).filter((cell) => solutions.some((other) => other[cell] !== solution[cell]));
  if (unsettled.length > 0) return random.pick(unsettled);
  return gaveUp ? bestBy(random.shuffle([...cages]), ({ length }) => length)![0] : undefined;
}

export const killer: Design = {
  role: "cages",
  needsNoClue: true,
  draw(workbench) {
    const solution = workbench.nextGrid();
    for (let [kept, redraws] = [[] as Cage[], 0]; redraws < MAX_REDRAWS; redraws++) {
      const cages = covered(kept, solution, workbench);
      const flaw = flawIn(cages, solution, workbench);
      if (flaw === undefined) return { solution, constraints: constraintsOf(cages, solution) };
      const around = [flaw, ...neighboursOf(flaw, workbench.rules.highest)];
      kept = cages.filter((cage) => !cage.some((cell) => around.includes(cell)));
    }
    return undefined;
  },
};
