// What to draw for a failure, whether as text or as SVG.
import type { Sum } from "../boards/cages.js";
import type { Fault } from "../boards/fault.js";
import { range } from "../boards/lists.js";
import type { Rules } from "../boards/rules.js";
import type { Cells, Shape } from "../boards/shape.js";
import type { NotationOptions } from "../options/types.js";

/** A fault, and what it takes to draw it. */
export interface Drawn<Own extends Rules = Rules> {
  fault: Fault;
  /** Negative where a cell cannot be read. */
  board: Cells;
  rules: Own;
  notation: NotationOptions;
}

export interface Picture {
  caption?: string;
  /** The board's own columns. A cell is `row * width + column`. */
  width: number;
  /** The rows and columns shown: all of them, or those around the fault on a large board. */
  rows: number[];
  columns: number[];
  /** Empty for a blank. */
  label: (cell: number) => string;
  guilty: ReadonlySet<number>;
  /** The group that the guilty cells share. */
  group: ReadonlySet<number>;
  box?: Shape;
  /** Which box or region a cell is in. */
  regionOf: (cell: number) => unknown;
  /** Whether the regions are other than `box`. */
  isJigsaw?: boolean;
  /** Present for a killer. */
  cageOf?: (cell: number) => Sum | undefined;
  /** For a tour: the squares in order, with a hole for a step that has none. */
  route?: number[];
  /** The move that is no knight's. */
  badMove?: readonly number[];
}

const MOST_SHOWN = 25;
const WINDOW = 12;

function around(length: number, centre: number): number[] {
  if (length <= MOST_SHOWN) return range(length);
  const first = Math.max(0, Math.min(length - WINDOW, centre - WINDOW / 2));
  return range(WINDOW).map((at) => first + at);
}

export function frame({ fault, rules: { shape } }: Drawn): Omit<Picture, "label"> {
  const { cells = [], group } = fault;
  const centre = cells[0] ?? 0;
  const rows = around(shape.rows, Math.floor(centre / shape.columns));
  const columns = around(shape.columns, centre % shape.columns);
  const isCropped = rows.length < shape.rows || columns.length < shape.columns;
  const caption = isCropped
    ? `rows ${rows[0]! + 1} to ${rows.at(-1)! + 1}, columns ${columns[0]! + 1} to ${columns.at(-1)! + 1}`
    : undefined;
  return {
    caption,
    width: shape.columns,
    rows,
    columns,
    guilty: new Set(cells),
    group: new Set(group?.cells),
    regionOf: () => undefined,
  };
}
