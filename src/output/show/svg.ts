// A picture as SVG. Its colours come from the report's style sheet.
import type { Picture } from "../../puzzles/picture.js";
import { followsGap } from "./crop.js";
import { escapeMarkup } from "./escape.js";

const CELL = 32;
/** Room for the row and column numbers. */
const MARGIN = 20;
/** Stands for the rows or columns that are left out. */
const GAP = 14;

/** How far inside its cells a cage's outline runs. */
const INSET = 2.5;

/** The parts of its cage's outline that lie in a cell. Each side stops short at a corner, or runs on round one that turns inwards. */
function cageOutline(cell: number, x: number, y: number, { width, cageOf }: Picture): string {
  const cage = cageOf?.(cell);
  const isIn = (down: number, across: number): boolean =>
    (cell % width) + across >= 0 && (cell % width) + across < width && cageOf!(cell + down * width + across) === cage;
  const side = (down: number, across: number): string => {
    if (isIn(down, across)) return "";
    const end = (way: number): string => {
      const [alongDown, alongAcross] = [across * way, down * way];
      const reach =
        CELL / 2 + (!isIn(alongDown, alongAcross) ? -INSET : isIn(alongDown + down, alongAcross + across) ? INSET : 0);
      const out = CELL / 2 - INSET;
      return `${x + CELL / 2 + across * out + alongAcross * reach} ${y + CELL / 2 + down * out + alongDown * reach}`;
    };
    return `M${end(-1)}L${end(1)}`;
  };
  return cage ? side(-1, 0) + side(1, 0) + side(0, -1) + side(0, 1) : "";
}

/** Where each of the rows or columns starts. */
function offsetsOf(shown: readonly number[]): Map<number, number> {
  let offset = -CELL;
  return new Map(shown.map((line, at) => [line, (offset += CELL + (followsGap(shown, at) ? GAP : 0))]));
}

export function drawSvg(picture: Picture, title: string): string {
  const { width, rows, columns, axes, label, guilty, group, regionOf, cageOf, route, badMove } = picture;
  const [tops, lefts] = [offsetsOf(rows), offsetsOf(columns)];
  const left = (cell: number): number => lefts.get(cell % width)!;
  const top = (cell: number): number => tops.get(Math.floor(cell / width))!;
  const centre = (cell: number): string => `${left(cell) + CELL / 2} ${top(cell) + CELL / 2}`;
  const text = (kind: string, x: number, y: number, content: string): string =>
    `<text class="${kind}" x="${x}" y="${y}">${escapeMarkup(content)}</text>`;
  const cells = rows.flatMap((row) => columns.map((column) => row * width + column));
  const shown = new Set(cells);
  const [boardWidth, boardHeight] = [left(cells.at(-1)!) + CELL, top(cells.at(-1)!) + CELL];

  const squares = cells.map((cell) => {
    const isDark = route && ((cell % width) + Math.floor(cell / width)) % 2 === 1;
    const kind = guilty.has(cell) ? "guilty" : group.has(cell) ? "group" : isDark ? "dark" : "plain";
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
    .filter((cell) => guilty.has(cell))
    .map(
      (cell) =>
        `<circle class="ring" cx="${left(cell) + CELL / 2}" cy="${top(cell) + CELL / 2}" r="${CELL / 2 - (cageOf ? 6 : 3)}"/>`,
    );
  const labels = cells
    .filter((cell) => label(cell) !== "")
    .map((cell) => {
      const kind = [route ? "step" : "digit", label(cell).length > 3 ? "long" : "", guilty.has(cell) ? "bad" : ""];
      return text(kind.filter(Boolean).join(" "), left(cell) + CELL / 2, top(cell) + CELL / 2, label(cell));
    });
  const sums = cells.flatMap((cell) => {
    const cage = cageOf?.(cell);
    return cage?.cells[0] === cell ? text("sum", left(cell) + 1.5, top(cell) + 5.5, String(cage.sum)) : [];
  });
  const numbers = [
    ...rows.map((row) => text("axis", -MARGIN / 2, tops.get(row)! + CELL / 2, axes.row(row))),
    ...columns.map((column) => text("axis", lefts.get(column)! + CELL / 2, -MARGIN / 2, axes.column(column))),
  ];
  return [
    `<svg class="board" role="img" aria-label="${escapeMarkup(title)}" width="${boardWidth + MARGIN + 2}" viewBox="${-MARGIN} ${-MARGIN} ${boardWidth + MARGIN + 2} ${boardHeight + MARGIN + 2}">`,
    ...squares,
    route ? `<path class="route" d="${moves.join("")}"/>` : "",
    badMove ? `<path class="bad-move" d="M${badMove.map(centre).join("L")}"/>` : "",
    `<path class="border" d="M0 0h${boardWidth}v${boardHeight}H0z${borders.join("")}"/>`,
    cageOf
      ? `<path class="cage" d="${cells.map((cell) => cageOutline(cell, left(cell), top(cell), picture)).join("")}"/>`
      : "",
    ...rings,
    ...labels,
    ...sums,
    ...numbers,
    "</svg>",
  ].join("");
}
