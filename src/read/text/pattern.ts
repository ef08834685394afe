// Compiles a pattern from a record that a reader has read, so that the scanner can take the records like it.
import type { BulkCells } from "../../core/codec.js";
import { type Pattern, type Step, type Token, VECTOR_BYTES } from "../../engine/pattern.js";
import { countLineEnds } from "../../io/lines.js";
import type { BatchBuilder } from "../batch.js";
import type { Setup } from "../setup.js";
import { type Mark, markCells } from "./marks.js";
import type { Outline } from "./reader.js";

function symbolsIn(text: string, { start, end, token }: Mark): string {
  if (token.type === "symbol-list") return token.picks.map((pick) => token.template[pick]).join("");
  return token.type === "symbols" ? text.slice(start, end) : "";
}

/** Where a space is a blank, no other mark is. */
function withSpaceForBlank(bulk: BulkCells): BulkCells {
  const digits = [...(bulk.symbols ?? [])].filter(([, value]) => value > 0);
  return { ...bulk, symbols: new Map([...digits, [" ".charCodeAt(0), 0]]) };
}

/** Steps for a literal and the token after it. With `mayPad`, the spaces before a cell may vary, but one that separates must stay. */
function stepsFor(literal: string, token: Token, startsLine: boolean, mayPad: boolean): Step[] {
  const [line = "", ...rest] = literal.split(/\r\n?|\n/);
  if (rest.length > 0)
    return [
      ...stepsFor(line, { type: "line-end" }, startsLine, mayPad),
      ...stepsFor(rest.join("\n"), token, true, mayPad),
    ];
  const bare = line.replace(/ +$/, "");
  const startsPadded = startsLine && bare === "" && (token.type === "cell" || token.type === "number-list");
  // The spaces after a move's number decide whether it is read as one.
  const moreSpaces = mayPad && "target" in token && token.type !== "square-list" && (bare !== line || startsPadded);
  let fixed = !moreSpaces ? line : /[,;:|[(\t]$/.test(bare) || (startsLine && bare === "") ? bare : `${bare} `;
  const steps: Step[] = [];
  for (; fixed.length > VECTOR_BYTES; fixed = fixed.slice(VECTOR_BYTES)) {
    steps.push({ literal: fixed.slice(0, VECTOR_BYTES), moreSpaces: false, token: { type: "nothing" } });
  }
  return fixed === "" && token.type === "nothing" ? steps : [...steps, { literal: fixed, moreSpaces, token }];
}

/** The record is the last in `builder`, and spans `text` from `start` to `end`. Columns before `firstColumn` are not written in it. */
export function compilePattern(
  text: string,
  start: number,
  end: number,
  outline: Outline,
  builder: BatchBuilder,
  { guard, picked, decodePicked }: Setup,
  firstColumn = 0,
): Pattern | undefined {
  const { codec } = builder.columns[0]!.field;
  const isSpaceBlank = outline.blankMarks === " ";
  const bulk = decodePicked ? {} : isSpaceBlank && codec.bulk ? withSpaceForBlank(codec.bulk) : codec.bulk;
  if (!bulk || builder.columns.some(({ field }) => field.codec !== codec)) return undefined;
  const blanks = new Set<string>();
  const marks = outline.slots.filter((slot) => "token" in slot);
  for (let column = firstColumn; column < builder.columns.length; column++) {
    const cells = markCells(text, outline, column, bulk, builder, blanks);
    if (!cells) return undefined;
    marks.push(...cells);
  }
  marks.sort((a, b) => a.start - b.start).push({ start: end, end, token: { type: "nothing" } });
  const steps = marks.flatMap((mark, at) =>
    stepsFor(text.slice(marks[at - 1]?.end ?? start, mark.start), mark.token, at === 0, !isSpaceBlank),
  );

  // Each blank mark far from the digits costs the scanner a look-up, so only those in use are let in.
  const record = text.slice(start, end);
  const inUse = outline.blankMarks ?? marks.map((mark) => symbolsIn(text, mark)).join("");
  const isAllowed = ([code, value]: [number, number]): boolean => {
    const symbol = String.fromCharCode(code);
    return value === 0 && !/\d/.test(symbol) ? `.${inUse}`.includes(symbol) : /\w/.test(symbol);
  };
  return {
    steps,
    symbols: new Map([...(bulk.symbols ?? [])].filter(isAllowed)),
    blank: [...blanks][0] ?? "",
    offset: bulk.offset ?? 0,
    bounds: outline.bounds ?? guard.bounds,
    leadingZeros: !outline.isJson,
    cellWidth: builder.cellWidth,
    cellCount: builder.cellCount,
    lines: countLineEnds(record),
    pickedFields: picked.length,
  };
}
