// The usual end of a reply: words, a full board that keeps the clues, and perhaps a few more words. That board is the answer
// whatever the reasoning above holds, so the reasoning need not be searched.
import { type Board, Damage } from "../core/codec.js";
import { areaOf, type Cells } from "../core/shape.js";
import { isList } from "../core/values.js";
import { asUtf8 } from "../io/bytes.js";
import { areInDigits, type Aside, asideAt, MAX_RUNS } from "./asides.js";
import { firstSection } from "./candidates.js";
import { Finder } from "./finder.js";
import { isChecklist } from "./labels.js";
import { withoutChecks } from "./restatements.js";
import type { Span } from "./section.js";
import { stubIn } from "./stubs.js";

/** A row that lies further back in a line of words is not continued by the next line. */
const LINE_TAIL = 160;
const MAX_LINES = 128;
const [LINE_FEED, ZERO, LOWER_CASE, LETTER_A, LETTERS] = [10, 48, 32, 97, 26];

/** Where the line starts, or `least` if that is further back. */
function lineBefore(text: string, end: number, least = 0): number {
  let at = end - 1;
  while (at > least && text.charCodeAt(at - 1) !== LINE_FEED) at--;
  return Math.max(at, 0);
}

function asideOf(text: string, start: number, end: number, finder: Finder): Aside | undefined {
  const line = asUtf8(text.slice(start, end));
  const aside = asideAt(line, 0, true, finder);
  return aside?.next === line.length ? aside : undefined;
}

function endsInWords(text: string, end: number, finder: Finder): boolean {
  return asideOf(text, lineBefore(text, end, Math.max(0, end - LINE_TAIL)), end, finder)?.type === "title";
}

/** A board on one line may follow a sentence. */
function afterWordsIn(text: string, start: number, end: number, finder: Finder): number | undefined {
  let at = end;
  while (at > start && ((text.charCodeAt(at - 1) | LOWER_CASE) - LETTER_A) >>> 0 >= LETTERS) at--;
  const isCut = at > start && end - at > areaOf(finder.clues.shape!) && /[: ]/.test(text[at]!);
  return isCut && endsInWords(text, at, finder) ? at + 1 : undefined;
}

/** The last lines that may hold cells, as far up as the words above them. */
function lastCells(text: string, finder: Finder): Span | undefined {
  let [end, lines, runs] = [text.length, 0, 0];
  for (; end > 0 && lines < MAX_LINES; end = lineBefore(text, end), lines++) {
    const aside = asideOf(text, lineBefore(text, end), end, finder);
    if (!aside || (runs += aside.runs) > MAX_RUNS) break;
  }
  let start = lineBefore(text, end);
  const within = afterWordsIn(text, start, end, finder);
  if (within) return { start: within, end };
  for (; start > 0; lines++) {
    // Most rows end in a digit, which is quicker to see.
    const endsInDigit = (text.charCodeAt(start - 2) - ZERO) >>> 0 <= 9;
    if (!endsInDigit && endsInWords(text, start, finder)) break;
    if (lines >= MAX_LINES) return undefined;
    start = lineBefore(text, start);
  }
  return { start, end };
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

/** Undefined unless the text ends with a solution of the puzzle, below words. */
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
