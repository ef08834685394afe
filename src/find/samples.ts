// Whether a list is one answer or several. A board may be a list of rows, and a reply a list of messages or of parts.
import { isChat } from "../core/chat.js";
import { valueAt } from "../core/fields.js";
import { areaOf } from "../core/shape.js";
import { isList } from "../core/values.js";
import { embedded } from "../io/json/embedded.js";
import { MAX_BYTES_PER_CELL } from "../puzzles/tokens.js";
import { boardIn } from "./extract.js";
import type { Finder } from "./finder.js";
import { hasReasoningPart } from "./replies.js";

export function isOneReply(list: unknown): boolean {
  const hasTextPart = isList(list) && list.some((part) => String(valueAt(part, ["type"])).endsWith("text"));
  return hasTextPart || hasReasoningPart(list) || isChat(list);
}

/** A field of CSV may hold the list as text. */
export function listIn(value: unknown): readonly unknown[] | undefined {
  const list = typeof value === "string" && /^\s*\[\s*(?:["'[{\]]|None|null|nan)/.test(value) ? embedded(value) : value;
  return isList(list) && !isOneReply(list) ? list : undefined;
}

function holdsBoard(item: unknown, finder: Finder): boolean {
  const board = boardIn(item, finder);
  // A row of a large board has as many cells as a small board.
  return finder.clues.shape ? (finder.classify(board)?.likeness ?? "stub") !== "stub" : finder.isBoard(board);
}

/** For a field that is known to hold samples: the answers, unless the value is one answer as a whole. */
export function samplesIn(value: unknown, finder: Finder): readonly unknown[] | undefined {
  const list = listIn(value);
  if (!list) return undefined;
  // Some harnesses wrap the answers in a list of one request.
  if (list.length === 1 && showsSamples(list[0], finder)) return listIn(list[0]);
  // No row is as long as a board, which spares the usual lists a closer look.
  const { shape } = finder.clues;
  const isLong = (item: unknown): boolean =>
    typeof item === "string"
      ? item.length >= MAX_BYTES_PER_CELL * shape!.columns || (item.length >= areaOf(shape!) && !/[\s,]/.test(item))
      : isList(item) && (item.length >= areaOf(shape!) || isList(item[0]));
  if (shape && list.some(isLong)) return list;
  return !finder.isBoard(list) || list.some((item) => holdsBoard(item, finder)) ? list : undefined;
}

/** Whether the value shows that its field holds samples. */
export function showsSamples(value: unknown, finder: Finder): boolean {
  const list = listIn(value);
  const isWhole = (board: unknown): boolean => finder.classify(board)?.likeness === "whole";
  return list !== undefined && list.some((item) => isWhole(boardIn(item, finder))) && !isWhole(list);
}

/** The answer that shows best how the field's boards are written. */
export function likeliestSample(value: unknown, finder: Finder): unknown {
  const answers = samplesIn(value, finder) ?? [value];
  return answers.find((answer) => holdsBoard(answer, finder)) ?? answers[0];
}
