// Detection's question: which values within a record or a document are boards as a whole?
import { isChat, sidesOf } from "../core/chat.js";
import { asRecord } from "../core/f-puzzles.js";
import { isContainer, type Path } from "../core/fields.js";
import { isList } from "../core/values.js";
import { isSure, type Match } from "../puzzles/recognizer.js";
import { ruleRoleOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import { boardIn } from "./extract.js";
import type { Find, Finder } from "./finder.js";
import { cellBoards, type CellKey, keyedBoards } from "./objects.js";
import { hasReasoningPart } from "./replies.js";

export type Located = Match & { path: Path; cellKey?: CellKey; tokens?: Find["tokens"] };

/** Items of one list in which boards are located. */
export const MAX_ITEMS = 64;

/** In characters. Shorter items of a list are not worth a look of their own. */
export const LONGEST_CELL = 3;

/** A list is a board unless its items are. */
export function locate(written: unknown, finder: Finder, path: Path = []): Located[] {
  const value = asRecord(written);
  if (finder.clues.extract && (typeof value === "string" || isChat(value) || hasReasoningPart(value))) {
    const parts = isChat(value) ? Object.values(sidesOf(value)) : [value];
    const seen = parts.map((part) => finder.classify(boardIn(part, finder))).findLast(Boolean);
    return seen ? [{ ...seen, path }] : [];
  }
  const ruled = isList(value) ? finder.recognizer.classifyRules?.(value, finder.clues.shape) : undefined;
  if (ruled) return [{ ...ruled, path }];
  const items = isList(value)
    ? [...value.slice(0, MAX_ITEMS).entries()]
    : isContainer(value)
      ? Object.entries(value).filter(([key, item]) => !finder.kind.withOwnRules || ruleRoleOf(key, item) !== "rules")
      : [];
  const inner = items.flatMap(([key, item]) =>
    isContainer(item) || String(item).length > LONGEST_CELL ? locate(item, finder, [...path, key]) : [],
  );
  if (isContainer(value) && !isList(value)) return inner.length > 0 ? inner : keyedBoards(value, path, finder);
  const boards = inner.filter(
    (each) => each.likeness !== "stub" && (each.likeness !== "empty" || (value as unknown[]).length !== each.cellCount),
  );
  const seen = boards.length * 2 > items.length && items.length > 0 ? undefined : finder.classify(value);
  const inCells = isList(value) && boards.length === 0 && !isSure(seen) ? cellBoards(value, finder) : [];
  if (inCells.length > 0) return inCells.map((each) => ({ ...each, path }));
  return seen && (seen.likeness !== "stub" || boards.length === 0) ? [{ ...seen, path }] : inner;
}
