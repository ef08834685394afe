// How the rows of a grid are written: the width that most lines agree on, and their blanks.
import { countOf } from "../../core/lists.js";
import { square } from "../../core/shape.js";
import type { Finder } from "../../find/finder.js";
import { readingsOf, type RowStyle } from "../../find/grid-lines.js";
import { hasWord } from "../../find/words.js";
import { isComment } from "../../io/lines.js";

/** The share of a row's tokens that must be cells for it to have a say in the width. */
const MIN_CELL_SHARE = 0.7;
const MAX_STYLES = 4;

/** Several where different readings suit as many rows, as with a delimiter after the last cell. */
export function findStyles(contents: readonly string[], finder: Finder): RowStyle[] {
  const { shape } = finder.clues;
  const least = shape ? 1 : finder.recognizer.minColumns;
  const candidates = contents.map((content) => {
    if (!/[a-z\d]|^[.\s|]+$/i.test(content) || isComment(content.trim())) return [];
    // Prose has one character a cell too, but its words differ in length.
    const isEven = new Set(content.match(/[\w.*-]+/g)?.map(({ length }) => length)).size <= 1;
    return readingsOf(content, finder).filter((cells) => {
      const own = finder.sized(square(cells.length));
      const strangers = countOf(Array.from(cells), (cell) => !own.isCell(cell));
      const isRow =
        cells.length >= least &&
        strangers < cells.length * (1 - MIN_CELL_SHARE) &&
        (strangers === 0 || !hasWord(content, 2));
      return isRow && (isEven || typeof cells !== "string");
    });
  });
  const widths = new Set(
    shape && !finder.recognizer.height ? [shape.columns] : candidates.flat().map(({ length }) => length),
  );
  const rowsOf = (columns: number): ArrayLike<string>[] =>
    candidates.flatMap((all) => all.filter(({ length }) => length === columns).slice(0, 1));
  const most = Math.max(1, ...Array.from(widths, (width) => rowsOf(width).length));
  const likeliest = [...widths].filter((width) => rowsOf(width).length === most).sort((a, b) => a - b);
  return likeliest.slice(0, MAX_STYLES).map((columns) => {
    const cells = new Set(rowsOf(columns).flatMap((row) => Array.from(row)));
    const blanks = [...cells].filter((cell) => cell.length === 1 && finder.recognizer.isBlank(cell));
    return { columns, blankMarks: blanks.sort().join(""), hasEmptyCells: cells.has("") };
  });
}
