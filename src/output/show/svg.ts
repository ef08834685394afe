// A picture as SVG. Its looks come from board-style.ts.
import type { Figure, Picture } from "../../puzzles/picture.js";
import { followsGap } from "./crop.js";
import { escapeMarkup } from "./escape.js";
import { type Canvas, CELL, liesOnTop, svgFigure, svgText } from "./svg-figures.js";

/** Room for the row and column numbers. */
const MARGIN = 20;
/** Room for the border. */
const EDGE = 2;
/** Stands for the rows or columns that are left out. */
const GAP = 14;
/** Pencil marks lie three by three in their cell. */
const NOTE_PLACES = [6.5, 16, 25.5];

/** Where each of the rows or columns starts. */
function offsetsOf(shown: readonly number[]): Map<number, number> {
  let offset = -CELL;
  return new Map(shown.map((line, at) => [line, (offset += CELL + (followsGap(shown, at) ? GAP : 0))]));
}

/** The middle of a row or column, or of a place between or beside them. Undefined where it is left out. */
function middleAt(place: number, offsets: ReadonlyMap<number, number>, count: number): number | undefined {
  const nearest = Math.max(0, Math.min(count - 1, Math.round(place)));
  return offsets.has(nearest) ? offsets.get(nearest)! + (place - nearest + 0.5) * CELL : undefined;
}

function hasCluesOutside({ figures = [], width }: Picture): boolean {
  return figures.some(({ marks }) =>
    marks.some((mark) => "at" in mark && mark.at.some((place) => place <= -1 || place >= width)),
  );
}

export function drawSvg(picture: Picture, title: string, { hasAxes = true } = {}): string {
  const {
    width,
    rows,
    columns,
    axes,
    label,
    isEntered,
    filled,
    notes,
    guilty,
    group,
    regionOf,
    route,
    badMove,
    figures = [],
  } = picture;
  const [tops, lefts] = [offsetsOf(rows), offsetsOf(columns)];
  const left = (cell: number): number => lefts.get(cell % width)!;
  const top = (cell: number): number => tops.get(Math.floor(cell / width))!;
  const centre = (cell: number): string => `${left(cell) + CELL / 2} ${top(cell) + CELL / 2}`;
  const text = (kind: string, x: number, y: number, content: string): string => svgText(kind, [x, y], content);
  const cells = rows.flatMap((row) => columns.map((column) => row * width + column));
  const shown = new Set(cells);
  const [boardWidth, boardHeight] = [left(cells.at(-1)!) + CELL, top(cells.at(-1)!) + CELL];

  const outside = hasCluesOutside(picture) ? CELL : 0;
  const margin = hasAxes ? MARGIN : EDGE;
  const [start, spare] = [-margin - outside, margin + 2 * outside + EDGE];
  const pixelOf: Canvas["pixelOf"] = ([row, column]) => {
    const [x, y] = [middleAt(column, lefts, width), middleAt(row, tops, width)];
    return x === undefined || y === undefined ? undefined : [x, y];
  };
  const drawn = (some: readonly Figure[]): string[] => some.map((figure) => svgFigure(figure, { width, pixelOf }));
  // A rule that is drawn is marked itself, and rings would hide it.
  const isRinged = !figures.some(({ isBroken }) => isBroken) || guilty.size < group.size;

  const squares = cells.map((cell) => {
    const isDark = route && ((cell % width) + Math.floor(cell / width)) % 2 === 1;
    const kind = guilty.has(cell)
      ? "guilty"
      : filled?.has(cell)
        ? "filled"
        : group.has(cell)
          ? "group"
          : isDark
            ? "dark"
            : "plain";
    return `<rect class="${kind}" x="${left(cell)}" y="${top(cell)}" width="${CELL}" height="${CELL}"/>`;
  });
  const borders = cells.flatMap((cell) => [
    left(cell) > 0 && regionOf(cell) !== regionOf(cell - 1) ? `M${left(cell)} ${top(cell)}v${CELL}` : "",
    top(cell) > 0 && regionOf(cell) !== regionOf(cell - width) ? `M${left(cell)} ${top(cell)}h${CELL}` : "",
  ]);
  const moves = (route ?? []).map((to, step) => {
    const from = route![step - 1] ?? -1;
    return shown.has(from) && shown.has(to) ? `M${centre(from)}L${centre(to)}` : "";
  });
  const rings = cells
    .filter((cell) => isRinged && guilty.has(cell))
    .map(
      (cell) =>
        `<circle class="ring" cx="${left(cell) + CELL / 2}" cy="${top(cell) + CELL / 2}" r="${CELL / 2 - (figures.length > 0 ? 6 : 3)}"/>`,
    );
  const labels = cells
    .filter((cell) => label(cell) !== "")
    .map((cell) => {
      const kind = [
        route ? "step" : "digit",
        label(cell).length > 3 ? "long" : "",
        guilty.has(cell) ? "bad" : "",
        isEntered?.(cell) ? "entered" : "",
      ];
      return text(kind.filter(Boolean).join(" "), left(cell) + CELL / 2, top(cell) + CELL / 2, label(cell));
    });
  const pencilMarks = cells.flatMap((cell) =>
    (notes?.(cell) ?? []).map(({ digit, isStruck }) => {
      const [x, y] = [
        left(cell) + NOTE_PLACES[(digit - 1) % 3]!,
        top(cell) + NOTE_PLACES[Math.floor((digit - 1) / 3)]!,
      ];
      const spot = isStruck ? `<circle class="strike" cx="${x}" cy="${y}" r="4.8"/>` : "";
      return spot + text(isStruck ? "note struck" : "note", x, y, String(digit));
    }),
  );
  const numbers = !hasAxes
    ? []
    : [
        ...rows.map((row) => text("axis", start + MARGIN / 2, tops.get(row)! + CELL / 2, axes.row(row))),
        ...columns.map((column) =>
          text("axis", lefts.get(column)! + CELL / 2, start + MARGIN / 2, axes.column(column)),
        ),
      ];
  return [
    `<svg class="board" role="img" aria-label="${escapeMarkup(title)}" width="${boardWidth + spare}" viewBox="${start} ${start} ${boardWidth + spare} ${boardHeight + spare}">`,
    ...squares,
    ...drawn(figures.filter((figure) => !liesOnTop(figure))),
    route ? `<path class="route" d="${moves.join("")}"/>` : "",
    badMove ? `<path class="bad-move" d="M${badMove.map(centre).join("L")}"/>` : "",
    `<path class="border" d="M0 0h${boardWidth}v${boardHeight}H0z${borders.join("")}"/>`,
    ...rings,
    ...drawn(figures.filter(liesOnTop)),
    ...labels,
    ...pencilMarks,
    ...numbers,
    "</svg>",
  ].join("");
}
