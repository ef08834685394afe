// The rules that a record brings with it, from its fields' values to groups.
import { cageGroups, cellsOfCage } from "../../core/cages.js";
import { type Group, regionGroups } from "../../core/groups.js";
import { areaOf, cellName, type Shape, square } from "../../core/shape.js";
import { type OwnRule, requireSearchable } from "../../core/sudoku.js";
import { refuse } from "../../core/validate.js";
import { quote } from "../../core/words.js";
import { parse } from "../../io/json/syntax.js";
import { isBlankWord, isList, tokenizeWith } from "../tokens.js";
import { tokenizer } from "./codec.js";

const PYTHON_MARKS: Record<string, string> = {
  "'": '"',
  "(": "[",
  ")": "]",
  None: "null",
  True: "true",
  False: "false",
};

/** In a column of text, cages are JSON or what Python prints. */
export function cagesIn(value: unknown): unknown {
  if (typeof value !== "string" || !value.trimStart().startsWith("[")) return value;
  return parse(value) ?? parse(value.replace(/['()]|\b(?:None|True|False)\b/g, (mark) => PYTHON_MARKS[mark]!)) ?? value;
}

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
  for (const region of cageGroups(
    lists.map((list) => ({ sum: 0, cells: list })),
    side,
    "region",
  ))
    for (const cell of region.cells) marks[cell] = String(region.number);
  return Array.from(
    { length: side * side },
    (_, cell) => marks[cell] ?? refuse(`no region has ${cellName(cell, square(side))}`),
  );
}

/** Each throws the reason why it cannot read the value. */
export const ownRuleReaders: Record<OwnRule, (value: unknown, shape: Shape) => Group[]> = {
  regions(value, shape) {
    if (isBlankWord(value)) refuse("the region map is missing");
    return regionGroups(
      shape.rows,
      marksOfListed(cagesIn(value), shape.rows) ??
        marksIn(value, areaOf(shape)) ??
        refuse(`found ${quote(value)} in place of a region map`),
    );
  },
  cages(value, shape) {
    requireSearchable({ shape }, "cages are");
    return isBlankWord(value) ? [] : cageGroups(cagesIn(value), shape.rows);
  },
};
