// The rules in the cells of an f-puzzles grid.
import type { Constraint } from "../../../core/constraint.js";
import { CELL_KEY, type FPuzzle } from "../../../core/f-puzzles.js";
import { groupBy } from "../../../core/lists.js";
import { refuse } from "../../../core/validate.js";
import { isList } from "../../../core/values.js";
import { digitsIn } from "../rules/cells.js";
import { usualBox } from "../rules/geometry.js";
import { numbered } from "../rules/groups.js";
import { notUnderstood } from "../rules/notation.js";
import { ofRule } from "../rules/registry.js";
import { isEmpty } from "./field-kinds.js";

type Cell = FPuzzle["grid"][0][0];

/** A cell with no `region` is in its box, and one with null in none. None are returned if all are in their boxes. */
function regionsOf(cells: readonly Cell[], side: number): Constraint[] {
  const { rows, columns } = usualBox(side);
  const boxOf = (at: number): number => Math.floor(at / side / rows) * rows + Math.floor((at % side) / columns);
  // Parquet gives each cell every key that any has, so there a null only says that the key was absent.
  const keys = Object.keys(cells[0]!);
  const isFilledIn = cells.every((cell) => Object.keys(cell).length === keys.length && "region" in cell);
  if (isFilledIn && keys.length === 1 && cells.every(({ region }) => region === null))
    notUnderstood("a null region in every cell may mean its box, or none");
  const marks = cells.map(({ region }, at) =>
    region === undefined || (region === null && isFilledIn) ? boxOf(at) : region === null ? NaN : Number(region),
  );
  if (marks.every((mark, at) => mark === boxOf(at))) return [];
  const regions = [...groupBy(marks.keys(), (at) => marks[at]!)]
    .filter(([mark]) => !Number.isNaN(mark))
    .sort(([a], [b]) => a - b);
  const [mark, large] = regions.find(([, each]) => each.length > side) ?? [];
  if (large) refuse(`region ${mark} has ${large.length} cells, but there are only ${side} digits`);
  // A group of one cell demands nothing, and still takes the boxes' place.
  return ofRule("region", numbered(regions.length > 0 ? regions.map(([, each]) => each) : [[0]]));
}

/** The givens are constraints only `withGivens`. In a record they are the board. */
export function rulesInGrid(grid: FPuzzle["grid"], side: number, withGivens: boolean): Constraint[] {
  if (grid.length !== side || grid.some(({ length }) => length !== side))
    refuse(`its rows and columns are not those of a ${side}x${side} board`);
  const cells = grid.flat();
  const marked = cells.flatMap(({ given, value, givenPencilMarks: marks }, at): Constraint | [] => {
    if (given) return withGivens && value ? { rule: "given", cells: [at], digits: digitsIn([value], side) } : [];
    return isList(marks) && marks.length > 0
      ? { rule: "givenPencilMarks", cells: [at], digits: digitsIn(marks, side) }
      : [];
  });
  return [...regionsOf(cells, side), ...marked];
}

export function unknownCellKeys(grid: FPuzzle["grid"]): string[] {
  const keysOf = (cell: Cell): string[] =>
    Object.keys(cell).filter((key) => !CELL_KEY.test(key) && !isEmpty(cell[key]));
  return [...new Set(grid.flat().flatMap(keysOf))];
}
