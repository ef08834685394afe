// The guard's policy: whatever holds half a board or more, in a value or a text that is not read.
import { Damage } from "../core/codec.js";
import { isContainer, type Path } from "../core/fields.js";
import { LINK_AMID_TEXT, SHORT_LINK } from "../core/links.js";
import { MIN_SIDE, SMALLEST_AREA } from "../core/shape.js";
import { isList } from "../core/values.js";
import { mayHoldBoard, type TextBounds } from "../engine/pattern.js";
import { asUtf8 } from "../io/bytes.js";
import { isComment } from "../io/lines.js";
import { isWholeBoard } from "../puzzles/recognizer.js";
import { sectionsOf } from "./candidates.js";
import { type Find, Finder } from "./finder.js";
import { isLookalike, isVector } from "./lookalikes.js";
import { cellLists, keyedBoards, MIN_ROWS_IN_LIST } from "./objects.js";
import { squareIn } from "./paths.js";
import { Runs } from "./runs.js";

/** False for most of what lies beside a board, which then costs nothing more. */
export function isWorthSearching(value: unknown, { bounds }: Finder): boolean {
  if (typeof value === "string") return value.length >= bounds.minBytes;
  return typeof value === "number" ? value > Number.MAX_SAFE_INTEGER : typeof value === "object" && value !== null;
}

/** Text within these cannot hold a whole board of any size. */
export function boundsForAnySize({ minRun }: TextBounds): TextBounds {
  const least = SMALLEST_AREA;
  return { minCells: least, minBytes: least, minRun: minRun && least, minDigits: least, boardBytes: least };
}

/** Whatever `--layout text` would take for a record. */
function* findsIn(text: string, finder: Finder, isAnySize: boolean): Generator<Find> {
  for (const { at, candidate } of sectionsOf(text, true, finder, { hasLookalikes: true })) {
    if (!candidate) continue;
    const { value, cells = value, parts } = candidate;
    const find = finder.sure(cells, []) ?? (isAnySize ? finder.unsized.sure(cells, []) : undefined);
    if (find) yield { ...find, at: at + parts[0]!.start };
  }
}

/** At any depth, in a key, or amid prose. `isKnown` clears a text. */
export function* searchValue(
  value: unknown,
  path: Path,
  finder: Finder,
  isKnown?: (text: string) => boolean,
): Generator<Find> {
  if (typeof value === "string" && (!mayHoldBoard(value, finder.bounds) || isKnown?.(value) || isVector(value))) return;
  const isFew = isList(value) && value.length < MIN_ROWS_IN_LIST && !value.some(isContainer);
  const whole = isFew ? undefined : finder.sure(value, path);
  // With a few words around it, a whole board passes for a damaged one.
  const within = typeof value === "string" && whole?.likeness !== "whole" ? findsIn(asUtf8(value), finder, false) : [];
  let isFound = false;
  for (const find of within) {
    isFound = true;
    yield { ...find, path };
  }
  if (whole && !isFound) return yield whole;
  if (!isContainer(value)) return;
  // Rows show a board of any size. Cells in objects count only if they fill one of this size.
  if (isList(value) && isList(value[0]) && value.length >= MIN_ROWS_IN_LIST) {
    const other = finder.unsized.sure(value, path);
    if (isWholeBoard(other)) yield other;
  }
  if (!isList(value)) yield* keyedBoards(value, path, finder);
  for (const { keys, list } of cellLists(value, finder.bounds.minCells)) {
    const find = finder.sure(list, [...path, ...keys]);
    if (find && find.tokens.length % find.cellCount === 0) yield find;
  }
  for (const [key, item] of isList(value) ? value.entries() : Object.entries(value)) {
    if (typeof key === "string") yield* searchValue(key, path, finder);
    if (isWorthSearching(item, finder)) yield* searchValue(item, [...path, key], finder, isKnown);
  }
}

/** In text that belongs to no record, a whole board of another size counts too, as in joined files. */
export function* searchText(text: string, finder: Finder): Generator<Find> {
  const filled = text.trim();
  if (mayHoldBoard(filled, finder.bounds) || mayHoldBoard(filled, boundsForAnySize(finder.bounds)))
    yield* findsIn(text, finder, true);
}

/**
 * Whether a line that could be a title or a comment is a record. Where its board belongs, a few cells are enough. Elsewhere it
 * takes two rows' worth of cells, which no date or count has.
 */
export function isRecord(board: unknown, line: string, finder: Finder): boolean {
  if (finder.likeness(board)) return true;
  const { shape } = finder.clues;
  if (!shape || isComment(line)) return false;
  // Where boards lie within links, one that holds none is no title.
  if (board === undefined ? SHORT_LINK.test(line) : board instanceof Damage && LINK_AMID_TEXT.test(line)) return true;
  // By itself a short word of cells may be a count or a date.
  const tokens = finder.kind.codec.tokenize(board)?.tokens ?? [];
  const isShort =
    tokens.length >= MIN_SIDE &&
    (board !== line.trim() || typeof tokens !== "string") &&
    !isLookalike(String(board), finder.clues);
  if (isShort && finder.hasSymbol(tokens) && Array.from(tokens).every((token) => finder.isCell(token))) return true;
  const runs = new Runs(line, true, finder);
  for (let index = 0, squares = 0, run; (run = runs.at(index)); index++) {
    squares += Number(squareIn(run) !== undefined);
    if (
      squares >= 2 * shape.columns ||
      (run.cells.length >= 2 * shape.columns && (typeof run.cells !== "string" || finder.classify(run.cells)))
    )
      return true;
  }
  return false;
}
