// From a record that was read with care to a template: the scanner's pattern, and what the host must add to its work.
import type { StatedRules } from "../../core/constraint.js";
import { everyRole, valueAt, valueOf } from "../../core/fields.js";
import { countOf } from "../../core/lists.js";
import { boardAt, type Shape, squareOf } from "../../core/shape.js";
import type { Pattern } from "../../engine/pattern.js";
import { isBlankWord } from "../../puzzles/tokens.js";
import { BatchBuilder } from "../batch.js";
import { mayCompile } from "../batcher.js";
import type { ScannedFields, Setup } from "../setup.js";
import { compilePattern } from "./pattern.js";
import type { Outline, Segment } from "./reader.js";

/** Takes the records that were scanned into the builder's next places. It stops at one that needs reading with care, and returns how many it took. */
type Vetter = (scanned: number, builder: BatchBuilder, fields: ScannedFields) => number;

export interface TextTemplate {
  pattern: Pattern;
  shape: Shape;
  linesBefore: number;
  skippedLines: number;
  hasFieldSpans: boolean;
  hasRules: boolean;
  vet: Vetter | undefined;
}

function countWhile(most: number, test: (index: number) => boolean): number {
  let count = 0;
  while (count < most && test(count)) count++;
  return count;
}

/** Cages that cover a board of another size imply that one. */
function mayImply({ constraints }: StatedRules, cellCount: number): boolean {
  const caged = constraints.reduce((count, { rule, cells }) => count + (rule === "cage" ? cells.length : 0), 0);
  return caged === cellCount || !squareOf(caged);
}

function vetterFor(
  { decodePicked, scannedRules }: Setup,
  { accepts }: Outline,
  hasRules: boolean,
  isImplied: boolean,
): Vetter | undefined {
  if (decodePicked)
    return (scanned, { columns, count, cellCount }, fields) =>
      decodePicked(fields, scanned, columns[0]!.cells.subarray(count * cellCount));
  if (hasRules)
    return (scanned, builder, fields) =>
      countWhile(scanned, (record) => {
        const own = scannedRules!.read(fields.values(), record, builder.shape);
        if (!own || (isImplied && !mayImply(own, builder.cellCount))) return false;
        builder.setRules(builder.count + record, own);
        if (isImplied) boardAt(builder.columns[0]!.cells, builder.count + record, builder.cellCount).fill(0);
        return true;
      });
  return (
    accepts &&
    ((scanned, { columns, count, cellCount, shape }) =>
      countWhile(scanned, (record) => accepts(columns[0]!.cells, (count + record) * cellCount, shape.columns)))
  );
}

/** Whether the record's rules are just its map and its cages. */
function listsAll(record: unknown, own: StatedRules, { scannedRules, picked }: Setup, shape: Shape): boolean {
  const values = { at: (_: number, field: number) => valueAt(record, picked[field]!), textAt: () => "" };
  const listed = scannedRules?.read(values, 0, shape);
  return listed?.constraints.length === own.constraints.length && !(own.unreadable ?? own.unknown ?? own.doubt);
}

/** A field that is missing from the model, or fixed in it, has no token to note where it lies. */
function picksEveryField({ steps, pickedFields }: Pattern): boolean {
  return countOf(steps, ({ token }) => "picked" in token && token.picked !== undefined) === pickedFields;
}

/** The segment's record is the last in `builder`, and starts at `start` in `text`. */
export function compileTemplate(
  text: string,
  start: number,
  { end, skippedLines, record }: Segment,
  builder: BatchBuilder,
  setup: Setup,
): TextTemplate | undefined {
  const { value, outline: outlineOf, linesBefore } = record!;
  const { shape, lastRules } = builder;
  const hasRules = lastRules !== undefined;
  // A killer need have no board, since its cages imply an empty one.
  const { board } = setup.fields;
  const isImplied =
    hasRules &&
    builder.columns.length > 1 &&
    (board.path.length === 0 ? !board.cells : isBlankWord(valueOf(value, board)));
  const written = everyRole(setup.fields).slice(Number(isImplied));
  if (!mayCompile(value, written, setup) || (hasRules && !listsAll(value, lastRules, setup, shape))) return undefined;
  const outline = outlineOf?.(hasRules);
  const pattern =
    outline &&
    compilePattern(
      text,
      start,
      end,
      outline,
      builder,
      setup,
      setup.decodePicked ? builder.columns.length : Number(isImplied),
    );
  if (!pattern) return undefined;
  const hasFieldSpans = picksEveryField(pattern);
  if ((hasRules || setup.decodePicked) && !hasFieldSpans) return undefined;
  return {
    pattern,
    shape,
    linesBefore,
    skippedLines,
    hasFieldSpans,
    hasRules,
    vet: vetterFor(setup, outline, hasRules, isImplied),
  };
}
