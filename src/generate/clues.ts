// The clues of a puzzle that is made: how many, which go together, and a fault among them.
import { countOf } from "../core/lists.js";
import { orbitsOf } from "../core/patterns.js";
import { Random } from "../core/random.js";
import { shapeName } from "../core/shape.js";
import type { SudokuRules } from "../core/sudoku.js";
import { refuse, wholeNumber } from "../core/validate.js";
import { quote } from "../core/words.js";

/** The least clues of any classic puzzle with one solution, by side. Each was settled by exhaustive search. */
const FEWEST_CLUES: Record<number, number> = { 4: 4, 6: 8, 9: 17 };

function validateClues(clues: number | undefined, rules: SudokuRules): void {
  if (clues === undefined) return;
  const { cellCount, highest: side, shape, box, classic } = rules;
  wholeNumber("clues", clues, 0, cellCount);
  if (rules.complete && clues !== cellCount) refuse(`a complete board has ${cellCount} clues, not ${clues}`);
  // Two digits that no clue mentions could change places, unless conditions tell them apart.
  const fewest = (classic && box!.rows > 1 && box!.columns > 1 ? FEWEST_CLUES[side] : undefined) ?? side - 1;
  if (rules.unique && !rules.mayHaveConditions && clues < fewest)
    refuse(`no ${shapeName(shape)} puzzle with ${clues} clues has one solution: it takes at least ${fewest}`);
}

function cluesWanted(clues: number | undefined, rules: SudokuRules, orbits: readonly number[][]): number | undefined {
  const { complete, unique, cellCount, pattern } = rules;
  const target = clues ?? (complete ? cellCount : unique ? undefined : Math.round(cellCount * 0.4));
  if (target === undefined || !pattern) return target;
  const most = Math.max(...orbits.map(({ length }) => length));
  const singles = countOf(orbits, ({ length }) => length === 1);
  const fitting = target % most <= singles ? target : target - (target % most) + singles;
  return fitting === target || clues === undefined
    ? fitting
    : refuse(
        `no ${pattern.name} pattern of a ${shapeName(rules.shape)} board has ${clues} clues: the nearest below is ${fitting}`,
      );
}

/** The cells that go together, and how many clues must be left if that is settled. Refuses what no puzzle can meet. */
export function cluesToLeave(
  { clues }: { clues?: number },
  rules: SudokuRules,
): { orbits: number[][]; clues: number | undefined } {
  if (rules.unknown)
    refuse(`no puzzle can be made under the rules' ${quote(rules.unknown.field)}, which cannot be applied`);
  validateClues(clues, rules);
  const orbits = orbitsOf(rules.pattern, rules.cellCount);
  return { orbits, clues: cluesWanted(clues, rules, orbits) };
}

/** Copies a clue to another cell of its row, and to a filled one if it can, so that the number of clues stays. */
export function plantDuplicate(puzzle: Uint8Array, solution: Uint8Array, side: number, random: Random): void {
  const row = random.below(side) * side;
  const [from, to] = random.order(side).toSorted((a, b) => Math.sign(puzzle[row + b]!) - Math.sign(puzzle[row + a]!));
  puzzle[row + from!] = puzzle[row + to!] = solution[row + from!]!;
}
