// Jigsaw maps, as an option or a record's field holds them.
import type { Constraint } from "../../../core/constraint.js";
import { groupBy } from "../../../core/lists.js";
import { cellName, square } from "../../../core/shape.js";
import { refuse } from "../../../core/validate.js";
import { isList } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import { embedded } from "../../../io/json/embedded.js";
import { tokenizeWith } from "../../tokens.js";
import { tokenizer } from "../codec.js";
import { cellsOfCage, listedCages } from "../rules/cages.js";
import { numbered } from "../rules/groups.js";
import { ofRule } from "../rules/registry.js";
import type { Unnamed } from "../rules/rule.js";

/** A mark for each cell, in any of the ways that a board is written. */
export function marksIn(value: unknown, cellCount?: number): string[] | undefined {
  const tokens = tokenizeWith(tokenizer, value, cellCount)?.tokens;
  return typeof tokens === "string" ? tokens.split("") : tokens?.map(String);
}

/** Regions may also list their cells, as cages do. Rows of a map cannot pass for that, since they repeat their marks. */
function marksOfListed(value: unknown, side: number): string[] | undefined {
  const lists =
    isList(value) && value.length === side ? value.map((each) => (isList(each) ? each : cellsOfCage(each))) : [];
  const cells = lists.flatMap((list) => list ?? []);
  if (side === 1 || cells.length === 0 || new Set(cells).size * 2 <= side * side) return undefined;
  const marks: string[] = [];
  for (const region of listedCages(
    lists.map((list) => ({ sum: 0, cells: list })),
    side,
    { noun: "region" },
  ))
    for (const cell of region.cells) marks[cell] = String(region.number);
  return Array.from(
    { length: side * side },
    (_, cell) => marks[cell] ?? refuse(`no region has ${cellName(cell, square(side))}`),
  );
}

export function regionsIn(value: unknown, side: number): Constraint[] {
  const marks = marksOfListed(embedded(value), side) ?? marksIn(value, side * side);
  return ofRule("region", regionsMarked(marks ?? refuse(`found ${quote(value)} in place of a region map`), side));
}

/** One mark a cell. White space may lay the map out. */
export function regionMarks(map: string): string[] {
  if (typeof map !== "string") refuse("the region map must be a string, one character a cell");
  return Array.from(map.replace(/\s/g, ""));
}

export function regionsMarked(marks: readonly string[], side: number): Unnamed[] {
  if (marks.length !== side * side) {
    refuse(`the region map has ${marks.length} marks, but a ${side}x${side} board has ${side * side} cells`);
  }
  const regions = groupBy(marks.keys(), (cell) => marks[cell]);
  for (const [mark, cells] of regions) {
    if (cells.length !== side) refuse(`region "${mark}" has ${cells.length} cells, but each must have ${side}`);
  }
  return numbered([...regions.values()]);
}
