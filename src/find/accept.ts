// Whether something that was cut out of running text is a record.
import { countOf, inRows } from "../core/lists.js";
import { areaOf, MIN_SIDE, type Shape, SMALLEST_AREA, square } from "../core/shape.js";
import { hasNoRepeat, isSure } from "../puzzles/recognizer.js";
import { movesLikeKnight, SMALLEST_TOUR } from "../puzzles/tour/entries.js";
import type { Finder } from "./finder.js";

export type Cut =
  | { form: "run"; value: string | readonly string[] }
  | { form: "rows" | "lists"; value: readonly (readonly string[])[] }
  | { form: "path"; value: readonly unknown[] };

/** A lookalike has the shape of the input's boards but not their content, as a mask or a table of degrees has. */
export type Acceptance = "board" | "lookalike" | undefined;

/** Nested lists may hold an attempt at 3x3. */
const MIN_LISTED_SQUARES = 9;
/** Fewer squares are a caption's, even where tours may stop early. */
const MIN_UNFINISHED = 4;

/** Much else has the size of some Sudoku. It shows itself by symbols that do not fit, or that repeat. */
function isSudokuOfAnySize(tokens: readonly unknown[], finder: Finder): boolean {
  const { likeness, shape } = finder.unsized.classify(tokens) ?? {};
  const mayBeDamaged = !finder.clues.shape && tokens.length >= areaOf(finder.kind.usualShape);
  if (!shape || areaOf(shape) !== tokens.length || !(likeness === "whole" || (likeness === "damaged" && mayBeDamaged)))
    return false;
  const sized = finder.sized(shape);
  const rows = inRows(tokens, shape.columns).map((row) => row.filter((token) => sized.isCell(token)));
  return (
    tokens.length >= SMALLEST_AREA && countOf(rows, (row) => hasNoRepeat(row, finder.recognizer)) * 2 >= rows.length
  );
}

function isOfAnySize({ form, value }: Cut, finder: Finder): boolean {
  if (finder.kind.hasBlanks) return isSudokuOfAnySize(Array.from<unknown>(value).flat(), finder);
  const seen = finder.unsized.classify(value);
  if (!seen?.shape || seen.cellCount < (form === "lists" ? MIN_LISTED_SQUARES : SMALLEST_TOUR)) return false;
  return seen.likeness === "whole" || (seen.likeness === "damaged" && !finder.clues.shape);
}

export function isAllBlanks(cells: Cut["value"]): boolean {
  return /^[0.,]+$/.test(String(cells));
}

export function fills(candidate: Cut, shape: Shape | undefined): boolean {
  if (candidate.form === "run" || candidate.form === "path")
    return shape !== undefined && candidate.value.length === areaOf(shape);
  return candidate.value.length === shape?.rows && candidate.value.every(({ length }) => length === shape.columns);
}

export function accept(candidate: Cut, finder: Finder): Acceptance {
  const { form, value } = candidate;
  const { shape, anySize, partial } = finder.clues;
  if (value.length < MIN_UNFINISHED && form === "path") return undefined;
  const rows = form === "rows" || form === "lists" ? candidate.value : undefined;
  const isEmptyPuzzle = finder.kind.hasBlanks && isAllBlanks(value);
  if (fills(candidate, shape) && form !== "path")
    return isEmptyPuzzle || isSure(finder.classify(value)) ? "board" : "lookalike";
  if (isOfAnySize(candidate, finder)) return "board";
  if (!shape) return undefined;

  if (form === "path" && value.length >= (partial ? MIN_UNFINISHED : SMALLEST_TOUR) && movesLikeKnight(value))
    return "board";
  // What is left may be a cut or ragged board: of this size, or of its own where it may have one.
  const width = rows?.[rows.length >> 1]!.length ?? shape.columns;
  if (Math.abs(width - shape.columns) <= 1) return isSure(finder.classify(value)) ? "board" : undefined;
  const hasOwnSize = (form === "lists" || anySize) && width >= MIN_SIDE;
  return hasOwnSize && isSure(finder.sized(square(width)).classify(value)) ? "board" : undefined;
}
