// What to draw for a failure, whether as text or as SVG.
import { range } from "../boards/lists.js";
import { digitName } from "../boards/rules.js";
import type { Cells, Shape } from "../boards/shape.js";
import type { Failure } from "../run/results.js";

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
  regionOf: (cell: number) => number | undefined;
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

function frame({ fault, rules: { shape } }: Failure): Omit<Picture, "label"> {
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

/** None when the record has no board to show, and two when it has two solutions. */
export function picturesOf(failure: Failure): Picture[] {
  const { fault, board, rules, alphabet } = failure;
  if (fault.code === "bad-record" || fault.code === "wrong-length") return [];
  const base = frame(failure);
  if (rules.kind === "tour") {
    const inverse: number[] = [];
    for (const [index, value] of board.entries()) if (value >= 0) inverse[value] ??= index;
    const isPath = rules.form === "path";
    const label = (cell: number): string => {
      const step = (isPath ? inverse[cell] : board[cell]) ?? -1;
      return step >= 0 ? String(step + rules.base) : isPath ? "" : "?";
    };
    const badMove = fault.code === "illegal-move" || fault.code === "not-closed" ? fault.cells : undefined;
    return [{ ...base, label, route: isPath ? [...board] : inverse, badMove }];
  }
  const regions = rules.groups.filter(({ rule }) => rule === "box" || rule === "region");
  const regionOf = (cell: number): number => regions.findIndex(({ cells }) => cells.includes(cell));
  const pictureOf = (digits: Cells, title?: string): Picture => ({
    ...base,
    caption: [title, base.caption].filter(Boolean).join(", ") || undefined,
    box: rules.box,
    regionOf,
    label: (cell) => (digits[cell]! < 0 ? "?" : digits[cell] === 0 ? "" : digitName(digits[cell]!, alphabet)),
  });
  return (
    fault.solutions?.map((solution, at) => pictureOf(solution, at === 0 ? "one solution" : "another")) ?? [
      pictureOf(board),
    ]
  );
}
