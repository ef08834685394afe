// How the rows of a grid are written: the width that most lines agree on, and their blanks.
import { bestBy, countOf } from "../../core/lists.js";
import { square } from "../../core/shape.js";
import type { Finder } from "../../find/finder.js";
import { readingsOf, type RowStyle } from "../../find/grid-lines.js";
import { hasWord } from "../../find/words.js";
import { isComment } from "../../io/lines.js";

/** The share of a row's tokens that must be cells for it to have a say in the width. */
const MIN_CELL_SHARE = 0.7;

export function findStyle(contents: readonly string[], finder: Finder): RowStyle | undefined {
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
  // Where two readings suit every row, as with a delimiter after the last cell, whole boards win, then a square width.
  const columns = bestBy(
    [...widths].toSorted((a, b) => a - b),
    (width) => {
      const { length } = rowsOf(width);
      return length + Number(length % width === 0) / 2 + Number(Number.isInteger(Math.sqrt(width))) / 4;
    },
  );
  const cells = new Set(rowsOf(columns ?? 0).flatMap((row) => Array.from(row)));
  if (!columns || cells.size === 0) return undefined;
  return {
    columns,
    blankMarks: [...cells]
      .filter((cell) => cell.length === 1 && finder.recognizer.isBlank(cell))
      .toSorted()
      .join(""),
    hasEmptyCells: cells.has(""),
  };
}
