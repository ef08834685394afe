// A model quotes its puzzle, and checks its answer by listing rows, columns or boxes. None of that is a new board.
import type { Board } from "../core/codec.js";
import { inRows, range } from "../core/lists.js";
import { once } from "../core/memo.js";
import { areaOf, MIN_SIDE } from "../core/shape.js";
import { blocks, boxesOf } from "../puzzles/sudoku/rules/geometry.js";
import type { Finder } from "./finder.js";
import { linesOfCells } from "./stubs.js";

/** What was taken for a board, whole or not, and the text that it came from. */
export interface Excerpt {
  board: unknown;
  text: string;
}

/** A model that checks its work lists columns, boxes and single rows, which would pass for rows of a board. */
const CHECKS =
  /^[^a-z\r\n]{0,8}(?:c(?=\d\d?:)|col(?:umn)?|box|block|sub-?grid|(?:check|verify)(?:ing)? (?:row|col(?:umn)?|box)) ?\d{1,2}\b[^\r\n]{0,80}$/gim;
/** It may sort each row beside the row itself, as in `534678912 -> 123456789`. */
const SORTED_BESIDE =
  /(?:->|=>?|\xe2\x86\x92)(?<=(?:\d[^\w\r\n]{0,6}){4})[ a-z:{[(]{0,12}1[, ]{0,2}2[, ]{0,2}3[, ]{0,2}4[\d, ]{0,80}[}\])]?/gi;

/** `text` has a character for each byte. */
export function withoutChecks(text: string, { kind, clues: { shape } }: Finder): string {
  const rest = text.replace(CHECKS, "check").replace(SORTED_BESIDE, "");
  if (!shape || !kind.hasBlanks) return rest;
  const houseSum = (shape.columns * (shape.columns + 1)) / 2;
  if (!rest.includes(String(houseSum))) return rest;
  return rest.replace(new RegExp(`\\b${houseSum}(?:\\W{1,3}${houseSum}\\b){2,}`, "g"), "check");
}

/** A board's cells, written so that equal ones are equal texts. */
type Symbols = readonly string[];

function symbolsOf(tokens: readonly unknown[], { recognizer }: Finder): Symbols {
  return tokens.map((token) => (recognizer.isBlank(token) ? "0" : String(token).toUpperCase()));
}

function symbolsIfWhole({ board }: Excerpt, finder: Finder): Symbols | undefined {
  const area = areaOf(finder.clues.shape!);
  const tokens = finder.kind.codec.tokenize(board, area)?.tokens;
  return tokens?.length === area ? symbolsOf(Array.from<unknown>(tokens), finder) : undefined;
}

function joined(cells: Symbols): string {
  return cells.map((cell) => `<${cell}>`).join("");
}

/** The cells of each. The rows first, then the columns and the boxes. */
const housesUnder = once(({ kind, clues: { shape } }: Finder): (readonly number[])[] => {
  const rows = inRows(range(areaOf(shape!)), shape!.columns);
  const boxes = kind.hasBlanks ? boxesOf(shape!.rows).flatMap((box) => blocks(shape!.rows, box)) : [];
  return [...rows, ...range(shape!.columns).map((column) => rows.map((row) => row[column]!)), ...boxes];
});

function housesOf(cells: Symbols, finder: Finder): string[] {
  return housesUnder(finder).map((house) => joined(house.map((cell) => cells[cell]!)));
}

function isAt(line: Symbols, house: readonly number[], cells: Symbols): boolean {
  return house.length === line.length && house.every((cell, at) => cells[cell] === line[at]);
}

/** The same rows in another order, or one of them twice, are another board. */
function wholeRestates(later: Symbols, earlier: Symbols, finder: Finder): boolean {
  const lines = inRows(later, finder.clues.shape!.columns);
  const places: number[] = [];
  for (const line of lines) {
    const place = housesUnder(finder).findIndex((house) => isAt(line, house, earlier));
    if (place < 0 || places.includes(place)) return false;
    places.push(place);
  }
  return places.some((place) => place >= lines.length);
}

/** As in `r1c2=3` and `(1, 2): 3`. */
const CELL_VALUES = /(?:r(\d\d?) ?c|\((\d\d?), ?)(\d\d?)\)? ?[=:] ?(\w+)/gi;

/** Without the values of single cells that a board above bears out. */
function withoutCellValues(text: string, earlier: readonly Symbols[], columns: number): string {
  return text.replace(CELL_VALUES, (all, row?: string, pairedRow?: string, column?: string, value?: string) => {
    const cell = (Number(row ?? pairedRow) - 1) * columns + Number(column) - 1;
    return earlier.some((cells) => cells[cell] === value) ? "" : all;
  });
}

/** Each house's clues alone, and what was filled in between them. */
function partsOfHouses(earlier: readonly Symbols[], finder: Finder): string[] {
  const puzzle = earlier.findLast((cells) => cells.includes("0"));
  if (!puzzle) return [];
  const filledIn = earlier.map((cells) => cells.map((cell, at) => (puzzle[at] === "0" ? cell : "0")));
  return [puzzle, ...filledIn].flatMap((cells) => housesOf(cells, finder)).map((house) => house.replaceAll("<0>", ""));
}

/** A line may have a few numbers beside a house. A box may take several short lines. */
function linesRestate(text: string, earlier: readonly Symbols[], finder: Finder): boolean {
  const { columns } = finder.clues.shape!;
  const houses = earlier.flatMap((cells) => housesOf(cells, finder));
  const surplusIn = (cells: Symbols): number =>
    houses.reduce((rest, house) => rest.replaceAll(house, ""), joined(cells)).split("<").length - 1;
  const parts = new Set(partsOfHouses(earlier, finder));
  const lines = linesOfCells(withoutCellValues(text, earlier, columns), finder)
    .map((cells) => symbolsOf(cells, finder))
    .filter((cells) => !parts.has(joined(cells)));
  const [long, short] = [
    lines.filter(({ length }) => length >= columns),
    lines.filter(({ length }) => length < columns),
  ];
  const isRestated = long.every((cells) => surplusIn(cells) < columns) && surplusIn(short.flat()) < MIN_SIDE;
  return isRestated && linesOfCells(text, finder).length > 0;
}

/** An answer, and then its columns and its boxes. */
const MAX_WHOLE_RESTATEMENTS = 2;

/** Goes from the last excerpt to the first, and yields the boards that are new. */
export function* newBoards(excerpts: Iterable<Excerpt>, finder: Finder, puzzle: Board | undefined): Generator {
  const { shape, alphabet } = finder.clues;
  const named = (digit: number): string => (digit === 0 ? "." : (alphabet?.[digit - 1] ?? String(digit)));
  // A reference that stands as the puzzle is the right answer, and no quotation.
  const quoted = puzzle?.cells.includes(0) ? [symbolsOf(Array.from(puzzle.cells, named), finder)] : [];
  const solvesPuzzle = (cells: Symbols): boolean =>
    quoted.some((clues) => clues.every((clue, at) => clue === "0" || clue === cells[at])) && !cells.includes("0");
  type Held = Excerpt & { cells: Symbols | undefined };
  const restates = ({ cells, text }: Held, earlier: readonly Symbols[]): boolean =>
    cells
      ? earlier.some((each) => each.every((cell, at) => cell === cells[at]) || wholeRestates(cells, each, finder))
      : linesRestate(text, earlier, finder);

  let held: Held[] = [];
  for (const excerpt of excerpts) {
    const cells = shape && symbolsIfWhole(excerpt, finder);
    const isSolution = cells && solvesPuzzle(cells);
    if (shape && quoted.length > 0 && !isSolution && restates({ ...excerpt, cells }, quoted)) continue;
    if (cells && held.every((later) => restates(later, [cells, ...quoted]))) held = [];
    held.push({ ...excerpt, cells });
    // The columns or boxes of another board would not keep the clues, so the text above need not be searched.
    const isSure = !shape || (isSolution && held.length === 1);
    if (isSure || held.filter((each) => each.cells).length > MAX_WHOLE_RESTATEMENTS)
      yield* held.splice(0).map(({ board }) => board);
  }
  yield* held.map(({ board }) => board);
}
