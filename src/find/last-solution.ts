// The usual end of a reply: a full board that keeps the clues, and a few words. Nothing above it could change the answer, so
// the reasoning need not be searched.
import { type Board, Damage } from "../core/codec.js";
import { areaOf, type Cells } from "../core/shape.js";
import { asUtf8 } from "../io/bytes.js";
import { isList } from "../puzzles/tokens.js";
import { areInDigits, asideAt, MAX_RUNS } from "./asides.js";
import { firstSection } from "./candidates.js";
import { Finder } from "./finder.js";
import { isChecklist } from "./labels.js";
import { withoutChecks } from "./restatements.js";
import type { Span } from "./section.js";
import { stubIn } from "./stubs.js";

/** A line that ends in a word has no row that the next could continue. */
const ENDS_IN_WORD = /\b(?!null|None|nan)[A-Za-z][a-w][a-z]*[^\w\n]{0,6}\n$/;
const [LINE_TAIL, MAX_LINES] = [24, 128];
const [ZERO, LOWER_CASE, LETTER_A, LETTERS] = [48, 32, 97, 26];

function lineBefore(text: string, end: number): number {
  return end < 2 ? 0 : text.lastIndexOf("\n", end - 2) + 1;
}

/** A board on one line may follow a sentence. */
function afterWordsIn(text: string, start: number, end: number, least: number): number | undefined {
  let at = end;
  while (at > start && ((text.charCodeAt(at - 1) | LOWER_CASE) - LETTER_A) >>> 0 >= LETTERS) at--;
  const isCut = at > start && end - at > least && /[: ]/.test(text[at]!);
  return isCut && ENDS_IN_WORD.test(`${text.slice(Math.max(start, at - LINE_TAIL), at)}\n`) ? at + 1 : undefined;
}

/** The last lines that may hold cells, as far up as the words above them. */
function lastCells(text: string, finder: Finder): Span | undefined {
  let [end, lines, runs] = [text.length, 0, 0];
  for (; end > 0 && lines < MAX_LINES; end = lineBefore(text, end), lines++) {
    const line = asUtf8(text.slice(lineBefore(text, end), end));
    const aside = asideAt(line, 0, true, finder);
    if (!aside || aside.next < line.length || (runs += aside.runs) > MAX_RUNS) break;
  }
  const within = afterWordsIn(text, lineBefore(text, end), end, areaOf(finder.clues.shape!));
  if (within) return { start: within, end };
  for (let start = lineBefore(text, end); lines < MAX_LINES; start = lineBefore(text, start), lines++) {
    const endsInDigit = (text.charCodeAt(start - 2) - ZERO) >>> 0 <= 9;
    if (start === 0 || (!endsInDigit && ENDS_IN_WORD.test(text.slice(Math.max(0, start - LINE_TAIL), start))))
      return { start, end };
  }
  return undefined;
}

function solves(digits: string, puzzle: Cells): boolean {
  let blanks = 0;
  for (let cell = 0; cell < puzzle.length; cell++) {
    const digit = digits.charCodeAt(cell) - ZERO;
    if (puzzle[cell] === 0 ? !(digit >= 1 && digit <= 9) : digit !== puzzle[cell]) return false;
    if (puzzle[cell] === 0) blanks++;
  }
  return blanks > 0 && digits.length === puzzle.length;
}

/** Undefined unless the text ends in that way. */
export function lastSolution(text: string, finder: Finder, puzzle: Board): unknown {
  const span = areInDigits(finder) ? lastCells(text, finder) : undefined;
  if (!span) return undefined;
  const lines = withoutChecks(asUtf8(text.slice(span.start, span.end)), finder);
  const { candidate, end } = firstSection(lines, true, finder, {}) ?? {};
  const { value } = candidate ?? {};
  if (end !== lines.length || value instanceof Damage || isChecklist(value)) return undefined;
  const isSolution = solves(isList(value) ? value.flat().join("") : String(value), puzzle.cells);
  return isSolution && !stubIn(asUtf8(text.slice(span.end)), false, finder) ? value : undefined;
}
