// Labels of rows and columns.
import { isList } from "../core/values.js";

/** Columns: a label and a prefix, or a label and an empty field beyond the frame. */
export const WIDEST_MARGIN = 2;

/** `3`, `3.`, `R3` or `C`, as a number. */
function rankOf(label: string): number {
  const [, digits] = /^[a-z]?(\d+)\.?$/i.exec(label) ?? [];
  return digits ? Number(digits) : /^[a-z]$/i.test(label) ? parseInt(label, 36) : NaN;
}

/** Whether they count up or down. Some alphabets of labels leave out I. */
export function areCounting(labels: readonly string[]): boolean {
  const ranks = labels.map(rankOf);
  const step = ranks[1]! - ranks[0]!;
  const follows = (at: number): boolean =>
    ranks[at]! - ranks[at - 1]! === step || /^HJ$/i.test(labels[at - 1]! + labels[at]);
  return labels.length > 2 && Math.abs(step) === 1 && labels.every((_, at) => at === 0 || follows(at));
}

/** Whether they list some digits in order, as a row hardly does. */
export function areAscending(cells: readonly string[]): boolean {
  return cells.length > 3 && cells.every((cell, at) => at === 0 || Number(cell) > Number(cells[at - 1]));
}

/** Whether a column holds labels, or the same prefix or frame in every row. */
export function isMargin(column: readonly string[]): boolean {
  return areCounting(column) || column.every((cell) => cell === column[0]);
}

/** Whether a row names the columns, or is a Markdown table's empty header. */
export function isHeading(cells: Iterable<string>): boolean {
  const labels = Array.from(cells).filter((cell) => /[a-z\d]/i.test(cell));
  const all = Array.from(cells);
  return all.every((cell) => cell === "") || (labels.length >= all.length - WIDEST_MARGIN && areCounting(labels));
}

/** Each row in order, as when a model shows that no digit is missing. */
export function isChecklist(board: unknown): boolean {
  return isList(board) && board.every((row) => isList(row) && areAscending(row as string[]));
}
