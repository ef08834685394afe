// Reads records that follow a pattern, straight from the text into packed cells.
//
// The host compiles the pattern from a record that its own reader has read (src/read/text/pattern.ts). The scanner stops at the
// first record that departs from it and never judges one, so every question of format has one answer: the host's.
import { assertInWorkspace } from "../memory";
import { mayHoldBoard } from "./guard";
import {
  allowLeadingZeros,
  allowsLeadingZeros,
  fieldList,
  lastOfList,
  numberList,
  squareList,
  symbolList,
} from "./lists";
import { NINE_CONSTANTS, readNineByNine } from "./nines";
import { SPAN_BYTES, writeSpan } from "./spans";
import {
  ARGUMENT,
  BOUND,
  GUARDED_FROM,
  LITERAL,
  LITERAL_LENGTH,
  MORE_SPACES,
  MAX_STEPS,
  STEP_BYTES,
  STEPS,
  TARGET,
  Token,
  TOKEN,
} from "./steps";
import {
  digits,
  digitsValue,
  isMiss,
  jsonList,
  jsonNumber,
  leadingDigits,
  lineEnd,
  MISMATCH,
  skipSpaces,
  SYMBOL_RANGES,
  symbols,
  textUntil,
} from "./tokens";

let stepsEnd: usize = STEPS;
let rangesEnd: usize = SYMBOL_RANGES;
let cellWidth: u32 = 1;
let cellOffset: i32 = 0;
let blankWord: u32 = 0;
let blankLength: u32 = 0;
/** Where the spans of the current record's fields go, and the text that they count from. */
let fieldSpans: usize = 0;
let textStart: usize = 0;

/** Completes the pattern that the host wrote at STEPS and SYMBOL_RANGES. `blank` holds up to four characters. */
export function setPattern(steps: u32, ranges: u32, width: u32, offset: i32, leadingZeros: bool, blank: u32): void {
  assert(steps <= MAX_STEPS, "the pattern is too long");
  stepsEnd = STEPS + steps * STEP_BYTES;
  rangesEnd = SYMBOL_RANGES + ranges * 32;
  cellWidth = width;
  cellOffset = offset;
  allowLeadingZeros(leadingZeros);
  blankWord = blank;
  blankLength = (39 - clz(blank)) >> 3;
}

/** A number of up to four digits, or the blank. A fifth digit fails the literal that follows. */
function cell(at: usize, to: usize): usize {
  const word = load<u32>(at) ^ 0x30303030;
  let length = leadingDigits(word);
  let value: u32 = 0;
  if (length == 0) {
    if (blankLength == 0 || (load<u32>(at) ^ blankWord) << (32 - 8 * blankLength) != 0) return MISMATCH;
    length = blankLength;
  } else {
    if ((<u32>(length > 1)) & (<u32>(<u8>word == 0)) && !allowsLeadingZeros()) return MISMATCH;
    value = digitsValue(word, length) - cellOffset;
  }
  if (cellWidth == 1) store<u8>(to, min<u32>(value, 255));
  else store<u32>(to, value);
  return at + length;
}

function otherToken(step: usize, at: usize, cells: usize): usize {
  const token = load<u8>(step, TOKEN);
  if (token == Token.Cell) return cell(at, cells + load<u32>(step, TARGET));
  if (token == Token.Symbols) return symbols(at, load<u32>(step, ARGUMENT), cells + load<u32>(step, TARGET), rangesEnd);
  if (token == Token.FieldList) return fieldList(step, at, cells + load<u32>(step, TARGET), <u8>cellOffset);
  if (token == Token.Nothing) return at;
  if (token == Token.Digits) return digits(at, load<u32>(step, ARGUMENT));
  let after: usize;
  if (<i32>token < Token.Digits) after = textUntil(at, load<u8>(step, BOUND), step + ARGUMENT);
  else after = token == Token.JsonNumber ? jsonNumber(at) : jsonList(at);
  if (after - at >= load<u32>(step, GUARDED_FROM) && mayHoldBoard(at, after)) return MISMATCH;
  const target = load<i32>(step, TARGET);
  if (target >= 0) {
    store<u32>(fieldSpans + target, at - textStart);
    store<u32>(fieldSpans + target, after - textStart, 4);
  }
  return token == Token.Word && after == at ? MISMATCH : after;
}

function matchRecord(at: usize, end: usize, cells: usize, lastStep: usize, zero: v128, dot: v128, nine: v128): usize {
  let step = STEPS;
  do {
    // One test covers the literal's length and the flag beside it.
    if (load<u16>(step, LITERAL_LENGTH) != 0) {
      const length = <u32>load<u8>(step, LITERAL_LENGTH);
      if (<u32>ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), v128.load(step, LITERAL)))) < length) return MISMATCH;
      at += length;
      if (load<u8>(step, MORE_SPACES)) at = skipSpaces(at);
    }
    const token = load<u8>(step, TOKEN);
    if (token == Token.NineByNine)
      at = readNineByNine(at, cells + load<u32>(step, TARGET), zero, dot, nine) ? at + 81 : MISMATCH;
    else if (token == Token.LineEnd) at = lineEnd(at, end);
    else if (<i32>token < Token.SymbolList) at = otherToken(step, at, cells);
    else {
      if (token == Token.SymbolList) at = symbolList(step, at, cells, rangesEnd);
      else if (token == Token.NumberList) at = numberList(step, at, cells, <u8>cellOffset);
      else at = squareList(step, at, cells);
      step = lastOfList(step);
    }
    if (isMiss(at, end)) return MISMATCH;
    step += STEP_BYTES;
  } while (step < lastStep);
  return at;
}

/** Reads up to `room` records from `text + from`, writes the spans of each and of its fields, and returns how many. */
export function scan(
  text: usize,
  from: u32,
  to: u32,
  room: u32,
  cells: usize,
  boardBytes: u32,
  spans: usize,
  line: u32,
  linesEach: u32,
  fields: usize,
  fieldBytes: u32,
): u32 {
  assertInWorkspace(text, to);
  assertInWorkspace(cells, room * boardBytes);
  assertInWorkspace(spans, room * SPAN_BYTES);
  const zero = v128.load8_splat(NINE_CONSTANTS);
  const dot = v128.load8_splat(NINE_CONSTANTS, 1);
  const nine = v128.load8_splat(NINE_CONSTANTS, 2);
  const end = text + to;
  const lastStep = stepsEnd;
  assertInWorkspace(fields, room * fieldBytes);
  fieldSpans = fields;
  textStart = text;
  let span = spans;
  for (const spansEnd = spans + room * SPAN_BYTES; span < spansEnd; span += SPAN_BYTES) {
    const after = matchRecord(text + from, end, cells, lastStep, zero, dot, nine);
    if (after == MISMATCH) break;
    from = writeSpan(span, from, <u32>(after - text), line);
    cells += boardBytes;
    fieldSpans += fieldBytes;
    line += linesEach;
  }
  return <u32>((span - spans) / SPAN_BYTES);
}
