// The guard's search: whatever holds half a board or more, in a value or a text that is not read.
import { isContainer, type Path } from "../core/fields.js";
import { mayHoldBoard, VECTOR_BYTES } from "../engine/pattern.js";
import { isSure, isWholeBoard } from "../puzzles/recognizer.js";
import { isList } from "../puzzles/tokens.js";
import { MIN_ROWS_IN_LIST } from "../read/setup.js";
import type { Find, Finder } from "./finder.js";
import { cellLists } from "./objects.js";

/** At any depth, in a key, or amid prose. `isKnown` clears a text. */
export function* searchValue(
  value: unknown,
  path: Path,
  finder: Finder,
  isKnown?: (text: string) => boolean,
): Generator<Find> {
  if (typeof value === "string" && (!mayHoldBoard(value, finder.bounds) || isKnown?.(value))) return;
  const isFew = isList(value) && value.length < MIN_ROWS_IN_LIST && !value.some(isContainer);
  const whole = isFew ? undefined : finder.sure(value, path);
  if (whole) return yield whole;
  if (typeof value === "string") for (const find of finder.stretches(value)) if (isSure(find)) yield { ...find, path };
  if (!isContainer(value)) return;
  // Rows show a board of any size. Cells in objects count only if they fill one of this size.
  if (isList(value) && isList(value[0]) && value.length >= MIN_ROWS_IN_LIST) {
    const other = finder.unsized.sure(value, path);
    if (isWholeBoard(other)) yield other;
  }
  if (!isList(value)) yield* finder.keyedBoards(value, path);
  for (const { keys, list } of cellLists(value, finder.bounds.minCells)) {
    const find = finder.sure(list, [...path, ...keys]);
    if (find && find.tokens.length % find.cellCount === 0) yield find;
  }
  for (const [key, item] of isList(value) ? value.entries() : Object.entries(value)) {
    if (typeof key === "string") yield* searchValue(key, path, finder);
    if (finder.isWorthSearching(item)) yield* searchValue(item, [...path, key], finder, isKnown);
  }
}

/** What `--layout text` would read, which takes in more ways of writing a board than a stretch does. */
function* searchPassages(text: string, finder: Finder): Generator<Find> {
  const { minCells, minDigits } = finder.bounds;
  if ((text.match(/\d|\xef\xbc/g)?.length ?? 0) < Math.min(minCells, minDigits)) return;
  for (const { at, board } of finder.passages(text, true, false)) {
    const find = board && (finder.sure(board.value, []) ?? finder.unsized.sure(board.value, []));
    if (find) yield { ...find, at: at + board.parts[0]!.start };
  }
}

/** In text that belongs to no record, a whole board of another size counts too, as in joined files. `isProse` says that its passages have been read. */
export function* searchText(text: string, finder: Finder, isProse: boolean): Generator<Find> {
  if (text.length < VECTOR_BYTES) return;
  yield* searchValue(text, [], finder);
  for (const other of finder.others)
    for (const find of searchValue(text, [], other)) if (find.tokens.length >= find.cellCount) yield find;
  if (!isProse) yield* searchPassages(text, finder);
}
