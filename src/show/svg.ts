// A picture as SVG. Its colours come from the report's style sheet.
import { escapeMarkup } from "./escape.js";
import type { Picture } from "../kinds/picture.js";

const CELL = 32;
/** Room for the row and column numbers. */
const MARGIN = 20;

export function drawSvg(picture: Picture, title: string): string {
  const { width, rows, columns, label, guilty, group, regionOf, route, badMove } = picture;
  const left = (cell: number): number => ((cell % width) - columns[0]!) * CELL;
  const top = (cell: number): number => (Math.floor(cell / width) - rows[0]!) * CELL;
  const centre = (cell: number): string => `${left(cell) + CELL / 2} ${top(cell) + CELL / 2}`;
  const text = (kind: string, x: number, y: number, content: string): string =>
    `<text class="${kind}" x="${x}" y="${y}">${escapeMarkup(content)}</text>`;
  const cells = rows.flatMap((row) => columns.map((column) => row * width + column));
  const shown = new Set(cells);
  const [boardWidth, boardHeight] = [columns.length * CELL, rows.length * CELL];

  const squares = cells.map((cell) => {
    const isDark = route && (left(cell) + top(cell)) % (2 * CELL) !== 0;
    const kind = guilty.has(cell) ? "guilty" : group.has(cell) ? "group" : isDark ? "dark" : "plain";
    return `<rect class="${kind}" x="${left(cell)}" y="${top(cell)}" width="${CELL}" height="${CELL}"/>`;
  });
  const borders = cells.flatMap((cell) => [
    left(cell) > 0 && regionOf(cell) !== regionOf(cell - 1) ? `M${left(cell)} ${top(cell)}v${CELL}` : "",
    top(cell) > 0 && regionOf(cell) !== regionOf(cell - width) ? `M${left(cell)} ${top(cell)}h${CELL}` : "",
  ]);
  const moves = (route ?? []).map((to, step) => {
    const from = route![step - 1] ?? -1;
    return from >= 0 && to >= 0 && (shown.has(from) || shown.has(to)) ? `M${centre(from)}L${centre(to)}` : "";
  });
  const rings = cells
    .filter((cell) => guilty.has(cell))
    .map(
      (cell) => `<circle class="ring" cx="${left(cell) + CELL / 2}" cy="${top(cell) + CELL / 2}" r="${CELL / 2 - 3}"/>`,
    );
  const labels = cells
    .filter((cell) => label(cell) !== "")
    .map((cell) => {
      const kind = [route ? "step" : "digit", label(cell).length > 3 ? "long" : "", guilty.has(cell) ? "bad" : ""];
      return text(kind.filter(Boolean).join(" "), left(cell) + CELL / 2, top(cell) + CELL / 2, label(cell));
    });
  const numbers = [
    ...rows.map((row, at) => text("axis", -MARGIN / 2, (at + 0.5) * CELL, String(row + 1))),
    ...columns.map((column, at) => text("axis", (at + 0.5) * CELL, -MARGIN / 2, String(column + 1))),
  ];
  return [
    `<svg class="board" role="img" aria-label="${escapeMarkup(title)}" width="${boardWidth + MARGIN + 2}" viewBox="${-MARGIN} ${-MARGIN} ${boardWidth + MARGIN + 2} ${boardHeight + MARGIN + 2}">`,
    ...squares,
    // The inner element clips the moves that leave a cropped board.
    route ? `<svg width="${boardWidth}" height="${boardHeight}"><path class="route" d="${moves.join("")}"/>` : "",
    badMove ? `<path class="bad-move" d="M${badMove.map(centre).join("L")}"/>` : "",
    route ? "</svg>" : "",
    `<path class="border" d="M0 0h${boardWidth}v${boardHeight}H0z${borders.join("")}"/>`,
    ...rings,
    ...labels,
    ...numbers,
    "</svg>",
  ].join("");
}
