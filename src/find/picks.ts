// Where a board's cells are written, and which other cells could stand in their places.
import { countBits } from "../core/lists.js";
import type { Cells } from "../core/shape.js";
import { isList } from "../puzzles/tokens.js";
import type { Candidate, Span } from "./section.js";

/** Its bit among the digits'. */
const BLANK = 1;
/** With fewer, it could be a mask. */
const MIN_DIGITS = 3;

function placesOf(pattern: RegExp, text: string, { start, end }: Span): number[] {
  return Array.from(text.slice(start, end).matchAll(pattern), ({ index }) => index);
}

/** Where blanks are spaces, a cell is wherever some row has a digit. */
function picksByColumn(text: string, parts: readonly Span[]): number[] {
  const rows = parts.filter(({ start, end }) => !/[-=]/.test(text.slice(start, end)));
  const columns = [...new Set(rows.flatMap((row) => placesOf(/\d/g, text, row)))].sort((a, b) => a - b);
  return rows.flatMap(({ start }) => columns.map((column) => start + column));
}

/** With a space for an empty cell. */
function joined(value: unknown): string {
  return isList(value) ? value.map(joined).join("") : String(value) || " ";
}

export function hasHoles({ value }: Candidate): boolean {
  return joined(value).includes(" ");
}

/** Where each cell is written, if each is one digit or the same blank. */
export function picksOf(
  text: string,
  { value, parts, spans = parts }: Candidate,
): { picks: number[]; blank?: string } | undefined {
  const cells = joined(value);
  const [blank, other] = new Set(cells.replace(/[1-9]/g, ""));
  if (other !== undefined || !" .0".includes(blank ?? "")) return undefined;
  const picks =
    blank === " "
      ? picksByColumn(text, parts)
      : spans
          .flatMap((span) => placesOf(/[\d.]/g, text, span).map((place) => span.start + place))
          .slice(0, cells.length);
  return picks.map((pick) => text[pick]).join("") === cells ? { picks, blank } : undefined;
}

function mayCount(cells: Cells, start: number, side: number): boolean {
  const step = cells[start + 2]! - cells[start + 1]!;
  for (let at = start + 2; at < start + side - 1; at++) if (cells[at + 1]! - cells[at]! !== step) return false;
  return Math.abs(step) === 1;
}

/** False for cells so few or so odd that the finder might cut their text in another way. */
export function areUsual(cells: Cells, start: number, side: number): boolean {
  let digits = 0;
  let rowsWithRepeats = 0;
  let mixedRows = 0;
  let risingRows = 0;
  for (let row = 0, at = start; row < side; row++) {
    let seen = 0;
    let repeats = 0;
    let falls = 0;
    for (const end = at + side; at < end; at++) {
      if (cells[at]! > side) return false;
      const bit = 1 << cells[at]!;
      repeats |= seen & bit;
      falls |= seen & -bit;
      seen |= bit;
    }
    digits |= seen;
    if (repeats > BLANK) rowsWithRepeats++;
    if (seen & BLANK && seen > BLANK) mixedRows++;
    // A model that checks its work lists the digits in order, row after row. At the top, they could be the columns' labels.
    if (falls === 0) risingRows++;
    if (row === 0 && mayCount(cells, start, side)) return false;
  }
  const hasFewBlanks = (digits & BLANK) !== 0 && mixedRows * 2 <= side;
  return countBits(digits & ~BLANK) >= MIN_DIGITS && Math.max(rowsWithRepeats, risingRows) * 2 < side && !hasFewBlanks;
}

/** An editor cuts the spaces off a line's end, though they be blanks. This gives every row the length of the longest. */
export function withFullRows(text: string, parts: readonly Span[]): { text: string; parts: Span[] } {
  const width = Math.max(...parts.map(({ start, end }) => end - start));
  let [padded, from] = ["", 0];
  const moved = parts.map(({ start, end }) => {
    padded += text.slice(from, start) + text.slice(start, (from = end)).padEnd(width);
    return { start: padded.length - width, end: padded.length };
  });
  return { text: padded + text.slice(from), parts: moved };
}
