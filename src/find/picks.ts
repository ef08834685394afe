// Where a board's cells are written.
import { isList } from "../core/values.js";
import type { Candidate, Span } from "./section.js";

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
