// A Sudoku's rules written out: for other tools, for a pack, and for a person.
import type { Constraint, Layout } from "../../core/constraint.js";
import type { Keyed } from "../../core/f-puzzles.js";
import { countOf, groupBy, inRows, range } from "../../core/lists.js";
import type { Cells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { refuse } from "../../core/validate.js";
import { joined } from "../../core/words.js";
import { blocks, nameAt, realRegions, usualBox } from "./rules/geometry.js";
import { ruleOf } from "./rules/registry.js";
import type { WrittenRules } from "./rules/rule.js";
import { span } from "./rules/wording.js";

function numbersOf(regions: Layout["regions"], side: number): (number | null)[] {
  const numbers = range(side * side).map((): number | null => null);
  regions.forEach((cells, number) => cells.forEach((cell) => (numbers[cell] = number)));
  return numbers;
}

function usualNumbers(side: number): (number | null)[] {
  return numbersOf(blocks(side, usualBox(side)), side);
}

/** For each cell, the number of its region from 0, or null. Undefined where the regions are the usual boxes. */
function regionOfEach({ side, regions }: Layout): (number | null)[] | undefined {
  if (regions.length > side) refuse("a record's own regions and those of an option cannot both be written");
  // A Latin square is a Sudoku whose regions are its rows.
  const numbers = numbersOf(
    regions.some(({ length }) => length > 1) ? regions : inRows(range(side * side), side),
    side,
  );
  return numbers.join() === usualNumbers(side).join() ? undefined : numbers;
}

/** The rules that have keys of their own. */
function keysOf(constraints: readonly Constraint[], layout: Layout): WrittenRules {
  const all: Record<string, true | unknown[]> = {};
  for (const constraint of constraints)
    for (const [key, value] of Object.entries(ruleOf(constraint).write?.(constraint, layout) ?? {}))
      if (value === true) all[key] = true;
      else ((all[key] ??= []) as unknown[]).push(...value);
  return all;
}

/** The constraints that f-puzzles has in the cells of its grid, besides regions. */
function markedCells({ stated }: Layout): Constraint[] {
  return stated.filter(({ rule }) => rule === "given" || rule === "givenPencilMarks");
}

/** Without `regions`, each cell is in its usual box. */
function gridOf(layout: Layout, regions: readonly (number | null)[] | undefined, givens?: Cells): Keyed[][] {
  const usual = usualNumbers(layout.side);
  const cells = range(layout.side ** 2).map((cell): Keyed => ({
    ...(givens?.[cell] ? { value: givens[cell], given: true } : {}),
    ...(regions && regions[cell] !== usual[cell] ? { region: regions[cell] } : {}),
  }));
  for (const {
    cells: [cell],
    digits,
  } of markedCells(layout)) {
    const allowed = ((cells[cell!]!.givenPencilMarks as number[] | undefined) ?? digits!).filter((digit) =>
      digits!.includes(digit),
    );
    // An empty list would read back as no rule at all.
    if (allowed.length === 0)
      refuse(`the rules leave no digit for ${nameAt(cell!, layout.side)}, which cannot be written`);
    cells[cell!]!.givenPencilMarks = allowed;
  }
  return inRows(cells, layout.side);
}

export function asFPuzzle(givens: Cells, { layout }: SudokuRules): Keyed {
  return { size: layout.side, grid: gridOf(layout, regionOfEach(layout), givens), ...keysOf(layout.stated, layout) };
}

/** As fields beside a board: `regions` and `cages` where those can hold the rules, and else the keys of f-puzzles. */
export function asFields({ layout }: SudokuRules): Keyed {
  const { side, stated } = layout;
  const regions = regionOfEach(layout);
  const isMap = regions !== undefined && !regions.includes(null);
  const isSummed = stated.every(({ rule, value }) => rule !== "cage" || value !== undefined);
  const cages = stated.filter(({ rule }) => isSummed && rule === "cage");
  const { line: _drawings, ...keys } = keysOf(
    stated.filter(({ rule }) => !isSummed || rule !== "cage"),
    layout,
  );
  const needsGrid = (regions && !isMap) || markedCells(layout).length > 0;
  return {
    ...(isMap && { regions: inRows(regions, side) }),
    ...(cages.length > 0 && { cages: cages.map(({ value, cells }) => ({ sum: value, cells })) }),
    ...keys,
    ...(needsGrid && { rules: { grid: gridOf(layout, isMap ? undefined : regions) } }),
  };
}

/** Several rules are drawn as a bare number outside, or as shading. Where a puzzle mixes them, each says where it holds. */
function ownStatements({ side, stated }: Layout): string[] {
  const lookOf = (constraint: Constraint): string | undefined => {
    const [mark, another] = ruleOf(constraint).draw?.(constraint, side) ?? [];
    return !another && (mark?.shape === "shade" || (mark?.shape === "text" && !mark.isSmall)) ? mark.shape : undefined;
  };
  const said = [...groupBy(stated, (constraint) => ruleOf(constraint).statement?.(constraint, side))];
  return said.flatMap(([statement, constraints]) => {
    const look = lookOf(constraints[0]!);
    const isAlike = look && countOf(said, ([, [other]]) => lookOf(other!) === look) > 1;
    const places = constraints.flatMap(({ cells }) => (isAlike && cells.length > 0 ? span(cells, side) : []));
    return !statement ? [] : places.length > 0 ? `${statement} This holds for ${joined(places, "and")}.` : statement;
  });
}

/** A line for each rule, with the usual ones first. */
export function rulesInWords({ layout, box }: SudokuRules): string {
  const regions = realRegions(layout).length === 0 ? [] : [box ? "box" : "outlined region"];
  const usual = `Put 1 to ${layout.side} in every ${joined(["row", "column", ...regions], "and")}, with no repeat.`;
  return [usual, ...ownStatements(layout)].join("\n");
}
