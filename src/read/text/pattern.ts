// Learns a pattern from a record that a reader has read, so that the scanner can take the records like it.
import { boardAt } from "../../boards/shape.js";
import { MOST_LITERAL_BYTES, type Pattern, type Step, type Token } from "../../engine/pattern.js";
import type { BatchBuilder } from "../batch.js";
import { type Notation, symbolValues } from "../cells/notation.js";
import { BLANK_MARKS } from "../cells/spelling.js";
import type { Outline } from "./layout.js";
import { countLineEnds } from "./strings.js";

interface Mark {
  start: number;
  end: number;
  token: Token;
}

const CELL_TEXT = /[\w.*-]+/g;

/** Marks the cells of one field. Undefined unless they spell exactly the board that the reader made of them. */
function markCells(
  text: string,
  outline: Outline,
  field: number,
  notation: Notation,
  builder: BatchBuilder,
  blanks: Set<string>,
): Mark[] | undefined {
  const board = boardAt(builder.boards[field]!, builder.count - 1, builder.cellCount);
  const words = outline.slots.flatMap((slot) => {
    if (!("field" in slot) || slot.field !== field) return [];
    const matches = [...text.slice(slot.start, slot.end).matchAll(CELL_TEXT)];
    return matches.map(({ 0: word, index }) => ({ word, start: slot.start + index, isJsonValue: slot.isJsonValue }));
  });
  const symbols = symbolValues(notation);
  const areSymbols =
    notation.kind === "sudoku" &&
    builder.cellWidth === 1 &&
    (notation.alphabet !== undefined || builder.shape.rows + notation.offset <= 9);
  const isTight = words.length < board.length;
  const marks: Mark[] = [];
  let cell = 0;
  for (const { word, start, isJsonValue } of words) {
    const target = field * builder.fieldStride + cell * builder.cellWidth;
    const end = start + word.length;
    if (areSymbols && !isJsonValue && (isTight || word.length === 1)) {
      for (const symbol of word) if (symbols.get(symbol.charCodeAt(0)) !== board[cell++]) return undefined;
      marks.push({ start, end, token: { type: "symbols", length: word.length, target } });
      continue;
    }
    const isNumber = /^\d+$/.test(word);
    if (notation.alphabet !== undefined || board[cell++] !== (isNumber ? Number(word) - notation.offset : 0))
      return undefined;
    if (
      !isNumber &&
      (notation.kind === "tour" || !(outline.isJson ? /^(?:null|-1)$/ : /^(?:null|-1|[.*xX])$/).test(word))
    )
      return undefined;
    if (!isNumber) blanks.add(word);
    marks.push({ start, end, token: { type: "cell", target } });
  }
  return cell === board.length ? marks : undefined;
}

/** Steps for a literal and the token after it. Padding before a cell may vary, but a space that separates must stay. */
function stepsFor(literal: string, token: Token, startsLine: boolean): Step[] {
  const [line = "", ...rest] = literal.split(/\r\n?|\n/);
  if (rest.length > 0)
    return [...stepsFor(line, { type: "line-end" }, startsLine), ...stepsFor(rest.join("\n"), token, true)];
  const bare = line.replace(/ +$/, "");
  const startsPadded = startsLine && bare === "" && token.type === "cell";
  const moreSpaces = (token.type === "cell" || token.type === "symbols") && (bare !== line || startsPadded);
  let fixed = !moreSpaces ? line : /[,;:|[(\t]$/.test(bare) || (startsLine && bare === "") ? bare : `${bare} `;
  const steps: Step[] = [];
  for (; fixed.length > MOST_LITERAL_BYTES; fixed = fixed.slice(MOST_LITERAL_BYTES)) {
    steps.push({ literal: fixed.slice(0, MOST_LITERAL_BYTES), moreSpaces: false, token: { type: "nothing" } });
  }
  return fixed === "" && token.type === "nothing" ? steps : [...steps, { literal: fixed, moreSpaces, token }];
}

/** The record is the last in `builder`, and spans `text` from `start` to `end`. */
export function learnPattern(
  text: string,
  start: number,
  end: number,
  outline: Outline,
  notation: Notation,
  builder: BatchBuilder,
): Pattern | undefined {
  if (notation.squares) return undefined;
  const blanks = new Set<string>();
  const marks = outline.slots.filter((slot) => "token" in slot);
  for (const field of builder.boards.keys()) {
    const cells = markCells(text, outline, field, notation, builder, blanks);
    if (!cells) return undefined;
    marks.push(...cells);
  }
  marks.sort((a, b) => a.start - b.start).push({ start: end, end, token: { type: "nothing" } });
  const steps = marks.flatMap((mark, at) =>
    stepsFor(text.slice(marks[at - 1]?.end ?? start, mark.start), mark.token, at === 0),
  );

  // Each blank mark far from the digits costs the scanner a look-up, so only those in use are let in.
  const record = text.slice(start, end);
  const inUse =
    outline.blankMarks ??
    marks.map((mark) => (mark.token.type === "symbols" ? text.slice(mark.start, mark.end) : "")).join("");
  const isAllowed = ([code, value]: [number, number]): boolean => {
    const symbol = String.fromCharCode(code);
    return value === 0 && BLANK_MARKS.includes(symbol) ? `.0${inUse}`.includes(symbol) : /\w/.test(symbol);
  };
  return {
    steps,
    symbols: new Map([...symbolValues(notation)].filter(isAllowed)),
    blank: [...blanks][0] ?? "",
    offset: notation.offset,
    leadingZeros: !outline.isJson,
    cellWidth: builder.cellWidth,
    cellCount: builder.cellCount,
    lines: countLineEnds(record),
  };
}
