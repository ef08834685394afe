// The start of a board, too short or too ragged to be a candidate. It still shows that the board before it was not the last.
import type { Damage } from "../core/codec.js";
import { areaOf, MIN_SIDE } from "../core/shape.js";
import type { Finder } from "./finder.js";
import { areAscending } from "./labels.js";
import { tokensIn } from "./lexer.js";
import { tooFewCells } from "./remains.js";
import { asCells, cellsOf } from "./words.js";

interface Tally {
  cells: readonly string[];
  wordCount: number;
}

/** A row has more cells than this for each word, such as its label. */
const CELLS_PER_WORD = 2;

/** Numbers that label a row or that only list the digits are no cells. */
function* talliesByLine(text: string, finder: Finder): Generator<Tally> {
  const { recognizer, clues } = finder;
  let [cells, wordCount] = [[] as string[], 0];
  for (const token of tokensIn(`${text}\n`, recognizer.takesCoordinates, false)) {
    if (token.type === "square") cells.push(String(token.square));
    if (token.type === "word") {
      const word = asCells(token.word, cells.length > 0, finder);
      const own = word === undefined ? undefined : cellsOf([word], finder);
      // A bullet before a label looks like a blank.
      const isLabel = text[token.end] === ":" && cells.length <= 1 && !finder.hasSymbol(cells);
      if (own === undefined)
        [cells, wordCount] = [cells.length < MIN_SIDE && wordCount > 0 ? [] : cells, wordCount + 1];
      else if (isLabel) cells = [];
      else for (const cell of own) if (finder.isCell(cell)) cells.push(cell);
    }
    if (token.type !== "line-end") continue;
    const isRow = finder.hasSymbol(cells) && !areAscending(cells.slice(0, clues.shape!.columns));
    yield { cells: isRow ? cells : [], wordCount };
    [cells, wordCount] = [[], 0];
  }
}

/** The last row may be cut down to its label. */
function isProse({ cells, wordCount }: Tally): boolean {
  return wordCount > 1 && cells.length <= wordCount * CELLS_PER_WORD;
}

export function linesOfCells(text: string, finder: Finder): (readonly string[])[] {
  return [...talliesByLine(text, finder)].flatMap((line) =>
    isProse(line) || line.cells.length < 2 ? [] : [line.cells],
  );
}

/**
 * Lines of cells, one after another: a good part of a board, or whatever rows the text breaks off in.
 * `isExpected` says that a board belongs here, so that a few cells will do.
 */
export function stubIn(text: string, isExpected: boolean, finder: Finder): Damage | undefined {
  const { shape } = finder.clues;
  if (!shape || (!finder.clues.alphabet && !/[1-9\x80-\xff]/.test(text))) return undefined;
  const half = areaOf(shape) / 2;
  const twoRows = Math.min(half, finder.recognizer.minCells, 2 * shape.columns);
  let [cells, labels, found] = [0, 0, 0];
  for (const line of talliesByLine(text, finder)) {
    const { length } = line.cells;
    [cells, labels] = isProse(line) ? [0, 0] : [cells + length, labels + Number(length > 0 && line.wordCount > 0)];
    // A model that checks its work quotes a few rows, with their labels.
    if (cells >= (isExpected ? MIN_SIDE : labels > 1 ? half : twoRows)) found = cells;
  }
  if (cells > shape.columns || (labels === 0 && cells >= MIN_SIDE)) found = cells;
  return found > 0 ? tooFewCells(found, shape) : undefined;
}
