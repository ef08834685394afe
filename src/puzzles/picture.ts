// What to draw for a failure, whether as text or as SVG.
import type { Point } from "../core/constraint.js";
import type { Fault } from "../core/fault.js";
import { range } from "../core/lists.js";
import type { Rules } from "../core/rules.js";
import type { Cells, Shape } from "../core/shape.js";
import type { Notation } from "./notation.js";

/** A fault, and what it takes to draw it. */
export interface Drawn<Own extends Rules = Rules> {
  fault: Fault;
  /** Negative where a cell cannot be read. */
  board: Cells;
  rules: Own;
  notation: Notation;
}

/** The name of each row and column. */
export type Axes = Record<"row" | "column", (index: number) => string>;

export const HUES = {
  grey: "#9ca1a8",
  slate: "#7b828c",
  green: "#2fbf55",
  blue: "#3d9bf0",
  teal: "#1ab5b0",
  purple: "#b45cf0",
  pink: "#f07ac0",
  red: "#e8685e",
  orange: "#f5963c",
  gold: "#d1b019",
};

export type Tone = keyof typeof HUES | "white" | "black" | "ring" | "none";

/** Sizes are in cells. A circle is `stretch` higher and wider than its size. */
export type Mark =
  | { shape: "line"; points: readonly Point[]; tone: Tone; isThin?: boolean; hasHead?: boolean }
  | { shape: "circle" | "square"; at: Point; size: number; stretch?: Point; tone: Tone; text?: string }
  | { shape: "text"; at: Point; text: string; isSmall?: boolean }
  | { shape: "shade"; cells: readonly number[] }
  | CageMark;

interface CageMark {
  shape: "cage";
  cells: readonly number[];
  text: string;
}

/** The drawing of one constraint. */
export interface Figure {
  name: string;
  marks: readonly Mark[];
  isBroken: boolean;
}

export interface Picture {
  caption?: string;
  /** The board's own columns. A cell is `row * width + column`. */
  width: number;
  /** All of them, until `show/crop.ts` leaves some out. */
  rows: number[];
  columns: number[];
  axes: Axes;
  /** Empty for a blank. */
  label: (cell: number) => string;
  /** Whether a cell was filled in by the solver, and so is no clue. */
  isEntered?: (cell: number) => boolean;
  /** For a step in solving: the cells that it fills, and the pencil marks, some of which it strikes out. */
  filled?: ReadonlySet<number>;
  notes?: (cell: number) => { digit: number; isStruck: boolean }[];
  guilty: ReadonlySet<number>;
  /** The group that the guilty cells share. */
  group: ReadonlySet<number>;
  box?: Shape;
  /** Which box or region a cell is in. */
  regionOf: (cell: number) => unknown;
  /** Whether the regions are other than `box`. */
  isJigsaw?: boolean;
  figures?: readonly Figure[];
  /** The names of the rules in force that have no drawing. */
  undrawn?: readonly string[];
  /** For a tour: the squares in order, with a hole for a step that has none. */
  route?: number[];
  /** The move that is no knight's. */
  badMove?: readonly number[];
}

const NUMBERED: Axes = { row: (row) => String(row + 1), column: (column) => String(column + 1) };

/** The whole board, with its fault marked. */
export function frame(
  { fault, rules: { shape } }: { fault?: Fault; rules: Rules },
  axes = NUMBERED,
): Omit<Picture, "label"> {
  return {
    width: shape.columns,
    rows: range(shape.rows),
    columns: range(shape.columns),
    axes,
    guilty: new Set(fault?.cells),
    group: new Set(fault?.constraint?.cells),
    regionOf: () => undefined,
  };
}

/** Undefined for a board with no cages. Where cages overlap, the last is drawn whole. */
export function cagesOf({ figures = [] }: Picture): ((cell: number) => CageMark | undefined) | undefined {
  const cages = figures.flatMap(({ marks }) => marks.filter((mark) => mark.shape === "cage"));
  return cages.length > 0 ? (cell) => cages.findLast(({ cells }) => cells.includes(cell)) : undefined;
}
