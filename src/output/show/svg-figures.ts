// The drawings of a Sudoku's rules, as SVG. Each tone is a class in board-style.ts.
import type { Point } from "../../core/constraint.js";
import type { Figure, Mark } from "../../puzzles/picture.js";
import { escapeMarkup } from "./escape.js";

export const CELL = 32;
/** How far inside its cells a cage's outline runs. */
const INSET = 2.5;
const HEAD = 5;

type Pixel = [x: number, y: number];

/** Where things are in one picture. */
export interface Canvas {
  /** The board's columns. */
  width: number;
  /** Undefined in a part that is left out. */
  pixelOf: (point: Point) => Pixel | undefined;
}

function rounded(pixel: Pixel): string {
  return pixel.map((each) => Math.round(10 * each) / 10).join(" ");
}

export function svgText(kind: string, [x, y]: Pixel, content: string): string {
  return `<text class="${kind}" x="${+x.toFixed(1)}" y="${+y.toFixed(1)}">${escapeMarkup(content)}</text>`;
}

/** The parts of a cage's outline that lie in a cell. Each side stops short at a corner, or runs on round one that turns inwards. */
function cageOutline(cells: readonly number[], cell: number, [x, y]: Pixel, width: number): string {
  const isIn = (down: number, across: number): boolean =>
    (cell % width) + across >= 0 && (cell % width) + across < width && cells.includes(cell + down * width + across);
  const side = (down: number, across: number): string => {
    if (isIn(down, across)) return "";
    const end = (way: number): string => {
      const [alongDown, alongAcross] = [across * way, down * way];
      const reach =
        CELL / 2 + (!isIn(alongDown, alongAcross) ? -INSET : isIn(alongDown + down, alongAcross + across) ? INSET : 0);
      const out = CELL / 2 - INSET;
      return `${x + across * out + alongAcross * reach} ${y + down * out + alongDown * reach}`;
    };
    return `M${end(-1)}L${end(1)}`;
  };
  return side(-1, 0) + side(1, 0) + side(0, -1) + side(0, 1);
}

function arrowHead([fromX, fromY]: Pixel, [x, y]: Pixel): string {
  const angle = Math.atan2(y - fromY, x - fromX);
  const length = Math.min(HEAD, 1.2 * Math.hypot(x - fromX, y - fromY));
  const barb = (turn: number): string =>
    rounded([x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)]);
  return `M${barb(0.7)}L${rounded([x, y])}L${barb(-0.7)}`;
}

function lineOf({ points, tone, isThin, hasHead }: Extract<Mark, { shape: "line" }>, { pixelOf }: Canvas): string {
  const pixels = points.map(pixelOf);
  const steps = pixels.map((pixel, at) => (pixel ? (pixels[at - 1] ? "L" : "M") + rounded(pixel) : ""));
  const [before, last] = pixels.slice(-2);
  const head = hasHead && before && last ? arrowHead(before, last) : "";
  return `<path class="${isThin ? "thin" : "thick"} ${tone}" d="${steps.join("")}${head}"/>`;
}

function spotOf({ shape, size, stretch = [0, 0], tone, text }: Extract<Mark, { size: number }>, [x, y]: Pixel): string {
  const [high, wide] = stretch.map((more) => Math.round((size + more) * CELL)) as [number, number];
  const corner = shape === "circle" ? Math.min(high, wide) / 2 : 0;
  const spot = `<rect class="spot ${tone}" x="${x - wide / 2}" y="${y - high / 2}" width="${wide}" height="${high}" rx="${corner}"/>`;
  return spot + (text ? svgText(`on ${tone}`, [x, y], text) : "");
}

function markOf(mark: Mark, canvas: Canvas): string {
  const { width, pixelOf } = canvas;
  if (mark.shape === "line") return lineOf(mark, canvas);
  if ("at" in mark) {
    const pixel = pixelOf(mark.at);
    if (!pixel) return "";
    return mark.shape === "text" ? svgText(mark.isSmall ? "on" : "clue", pixel, mark.text) : spotOf(mark, pixel);
  }
  const shown = mark.cells.flatMap((cell) => {
    const pixel = pixelOf([Math.floor(cell / width), cell % width]);
    return pixel ? { cell, pixel } : [];
  });
  if (mark.shape === "shade")
    return `<path class="shade" d="${shown.map(({ pixel: [x, y] }) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`).join("")}"/>`;
  const outline = shown.map(({ cell, pixel }) => cageOutline(mark.cells, cell, pixel, width)).join("");
  const sums = shown
    .slice(0, 1)
    .map(({ pixel: [x, y] }) => svgText("sum", [x - CELL / 2 + INSET, y - CELL / 2 + INSET + 4], mark.text));
  return `<path class="cage" d="${outline}"/>${sums.join("")}`;
}

/** Such a figure would be hidden by the borders, or by the ring round a guilty digit. */
export function liesOnTop({ marks }: Figure): boolean {
  return marks.some((mark) => mark.shape === "cage" || "text" in mark);
}

export function svgFigure({ name, marks, isBroken }: Figure, canvas: Canvas): string {
  const drawn = marks.map((mark) => markOf(mark, canvas)).join("");
  return `<g class="rule${isBroken ? " broken" : ""}"><title>${escapeMarkup(name)}</title>${drawn}</g>`;
}
