// The rules that only say which cells must differ.
import type { Layout, Point } from "../../../core/constraint.js";
import { range } from "../../../core/lists.js";
import { refuse } from "../../../core/validate.js";
import { blocks, pairsApart, pointOf } from "./geometry.js";
import { asItem, asSet, cellsIn, eachItem, namesOf, SWITCH, wholeBoard } from "./notation.js";
import type { Rule, Unnamed } from "./rule.js";

export function numbered(groups: readonly (readonly number[])[]): Unnamed[] {
  return groups.map((cells, at) => ({ number: at + 1, cells }));
}

function group(noun: string): Rule {
  return { noun, within: ({ number }) => `in ${noun} ${number}` };
}

/** A further group. f-puzzles knows each as an extra region. */
const shaded: Pick<Rule, "draw" | "write" | "statement"> = {
  draw: ({ cells }) => [{ shape: "shade", cells }],
  write: asItem((cells) => ({ cells }), "extraregion"),
  statement: () => "No digit repeats in a shaded area.",
};

/** A stated one's `value` says which it is: 1 falls to the right, and 2 rises. */
const diagonal: Rule = {
  ...group("diagonal"),
  words: "diagonals?",
  title: "diagonal",
  keys: ["diagonal", "diagonals", "diagonal-", "diagonal+"],
  isSwitch: true,
  read(value, _, key) {
    const which = key === "diagonal-" ? [1] : key === "diagonal+" ? [2] : [1, 2];
    return wholeBoard(value).flatMap((whole) => which.map((each) => ({ ...whole, value: each })));
  },
  write: ({ value }) => ({ [value === 1 ? "diagonal-" : "diagonal+"]: true }),
  statement: () => "No digit repeats along a marked diagonal.",
  parts: ({ side }, { value }) => [
    { number: value, cells: range(side).map((row) => (value === 1 ? row * (side + 1) : (row + 1) * (side - 1))) },
  ],
  draw: ({ cells }, side) => [
    {
      shape: "line",
      points: [cells[0]!, cells.at(-1)!].map((cell) => pointOf(cell, side)),
      tone: "blue",
      isThin: true,
    },
  ],
};

function windows({ side, box }: Layout): Unnamed[] {
  if (box.rows !== box.columns) refuse(`windoku needs square boxes, and these are ${box.rows}x${box.columns}`);
  return numbered(blocks(side, box, 1));
}

function apart(piece: string, moves: readonly Point[]): Rule {
  return {
    noun: `anti-${piece}`,
    words: `anti.?${piece}|${piece}'?s?'?.move|chess ${piece}`,
    title: `anti-${piece}`,
    ...SWITCH,
    statement: () => `Cells that are a ${piece}'s move apart hold different digits.`,
    parts: ({ side }) => pairsApart(moves, side).map((cells) => ({ cells })),
    within: () => `a ${piece}'s move apart (anti-${piece})`,
  };
}

// prettier-ignore
export const groupingRules: Record<string, Rule> = {
  row: group("row"),
  column: group("column"),
  box: group("box"),
  region: { ...group("region"), words: "jigsaw|irregular|nonomino|squiggly", title: "jigsaw regions" },
  group: { ...group("group"), title: "extra groups", ...shaded },
  diagonal,
  windoku: {
    ...group("windoku window"),
    words: "windoku|hyper",
    title: "windoku",
    ...SWITCH,
    ...shaded,
    parts: windows,
    write: (_, layout) => ({ extraregion: windows(layout).map(({ cells }) => ({ cells: namesOf(cells, layout.side) })) }),
  },
  "anti-knight": apart("knight", [[1, -2], [1, 2], [2, -1], [2, 1]]),
  // A king's straight moves stay within a row or a column.
  "anti-king": apart("king", [[1, -1], [1, 1]]),
  disjointgroups: {
    noun: "disjoint groups",
    words: "disjoint(?:.?groups?)?",
    title: "disjoint groups",
    ...SWITCH,
    statement: () => "Cells at the same place in their boxes hold different digits.",
    parts({ side, regions }) {
      if (regions.length < side) refuse("disjoint groups need boxes or regions");
      return numbered(range(side).map((at) => asSet(regions.flatMap((cells) => cells[at] ?? []))));
    },
    within: ({ number }) => `at place ${number} of their boxes (disjoint groups)`,
  },
  extraregion: {
    ...group("extra region"),
    words: "extra.?region|windoku|hyper",
    read: (value, side) => numbered(eachItem(({ cells }) => ({ cells: asSet(cellsIn(cells, side)) }))(value, side).map(({ cells }) => cells)),
    ...shaded,
  },
};
