// The lines of a sample that detection looks at. Its work is bounded, however much prose lies above the data.
import { countOf } from "../../core/lists.js";
import { isComment, type Line, linesOf, trimmed } from "../../io/lines.js";

export type SampleLine = Line & { content: string };

/** A long word, or a row's worth of digits. Prose above the data has neither. */
const RICH_IN_CELLS = /^\S{16}|(?:[\d.][^\d.]*){7}[\d.]/;
/** Titles, a header and damaged records that may come just before the first line with cells. */
const LINES_BEFORE = 64;

export function isRich(content: string): boolean {
  return RICH_IN_CELLS.test(content);
}

/** Neither blank nor a comment. */
export function hasContent({ content }: SampleLine): boolean {
  return content !== "" && !isComment(content);
}

/** Up to `most` lines from a little above the first that `starts` accepts, and the number of titles above those. */
export function linesAround(
  text: string,
  ended: boolean,
  starts: (content: string) => boolean,
  most: number,
  source: Iterable<Line> = linesOf(text, ended),
): { lines: SampleLine[]; titlesAbove: number; isAll: boolean } {
  const lines: SampleLine[] = [];
  let [titlesAbove, left] = [0, -1];
  const dropAbove = (): void => void (titlesAbove += countOf(lines.splice(0, lines.length - LINES_BEFORE), hasContent));
  for (const { start, end, next } of source) {
    if (left === 0) return { lines, titlesAbove, isAll: false };
    const line = { start, end, next, content: trimmed(text, { start, end }).value };
    if (left > 0) left--;
    else if (hasContent(line) && starts(line.content)) {
      dropAbove();
      left = most;
    } else if (line.content === "" && lines.at(-1)?.content === "") continue;
    // Dropping lines one at a time would take longer than reading them.
    else if (lines.length === 2 * LINES_BEFORE) dropAbove();
    lines.push(line);
  }
  if (left < 0) dropAbove();
  return { lines, titlesAbove, isAll: ended };
}
