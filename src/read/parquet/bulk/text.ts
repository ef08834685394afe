// Strings go to the scanner as text does. Each is a record, which starts with zeros where its length was.
import type { Cells } from "../../../core/shape.js";
import type { Engine } from "../../../engine/engine.js";
import { type Pattern, stepCount, type TextBounds } from "../../../engine/pattern.js";
import { MAX_RECORD_BYTES, SPAN_WORDS } from "../../../engine/workspace.js";
import { MIN_ROWS_IN_LIST } from "../../../find/objects.js";
import { byteString } from "../../../io/bytes.js";
import { BatchBuilder } from "../../batch.js";
import { MIN_TEXT_BYTE } from "../../column-file.js";
import type { BoardField } from "../../setup.js";
import { compilePattern } from "../../text/pattern.js";
import type { Leaf } from "../columns.js";
import type { Entries } from "../entries.js";
import type { Rows } from "../rows.js";
import { PREFIX_BYTES, type Store, Strings } from "../stores.js";
import type { Model, Taker } from "./taker.js";

const PREFIX = "\0".repeat(PREFIX_BYTES);

/** Whether the leaf's values are their bytes, unlike those of a decimal or a JSON value. */
function holdsText({ element: { type, converted_type: older, logical_type: logical } }: Leaf): boolean {
  return type!.endsWith("BYTE_ARRAY") && [undefined, "STRING", "UTF8", "ENUM"].includes(older ?? logical?.type);
}

/** Copies as many of the values as fit, and writes where each ends. Those that lie side by side go in one segment. */
function gather(
  { store, indices }: Entries,
  first: number,
  count: number,
  text: Uint8Array,
  ends: Uint32Array,
): number {
  const { bytes, starts } = store as Strings;
  let done = 0;
  for (let length = 0; done < count;) {
    const place = indices ? indices[first + done]! : first + done;
    let next = indices ? place + 1 : first + count;
    for (let at = first + done + 1; indices && at < first + count && indices[at] === next; at++) next++;
    const shift = length - starts[place]!;
    while (shift + starts[next]! > MAX_RECORD_BYTES) count = done + (--next - place);
    text.set(bytes.subarray(starts[place], starts[next]), length);
    for (let each = place; each < next; each++) {
      text[length] = text[length + 1] = text[length + 2] = text[length + 3] = 0;
      ends[done++] = length = shift + starts[each + 1]!;
    }
    text[length] = 0;
  }
  return done;
}

/** Returns how many of the values follow the pattern, each from its start to its end. */
function scan(
  { workspace, scanner }: Engine,
  pattern: Pattern,
  entries: Entries,
  first: number,
  count: number,
  boards: Cells,
): number {
  const { text, spans, keys: ends, fieldSpans } = workspace;
  const gathered = gather(entries, first, count, text, ends);
  const matched = gathered && scanner!.scan(pattern, 0, ends[gathered - 1]!, boards, spans, 0, fieldSpans);
  let whole = 0;
  while (whole < matched && spans[SPAN_WORDS * whole + 1] === ends[whole]) whole++;
  return whole;
}

let latest: { key: string; pattern: Pattern } | undefined;

/** A puzzle and its solution mostly have equal patterns, and the scanner loads none that it has already. */
function shared(pattern: Pattern): Pattern {
  const key = JSON.stringify([pattern, [...pattern.symbols]]);
  if (latest?.key !== key) latest = { key, pattern };
  return latest.pattern;
}

function rowsBeforeNull(rows: Rows, row: number, count: number): number {
  const first = rows.valueAt(row);
  if (rows.valueAt(row + count) === first + count) return count;
  let present = 0;
  while (rows.valueAt(row + present + 1) > first + present) present++;
  return present;
}

export function textTaker(
  { slice, row, builder, setup, engine }: Model,
  field: BoardField,
  leaf: Leaf,
): Taker | undefined {
  const { entries } = slice.of(leaf);
  if (!holdsText(leaf) || !(entries.store instanceof Strings) || builder.cellCount > engine.scanner!.maxSteps)
    return undefined;
  const text = PREFIX + byteString(entries.store.stored(entries.placeOf(slice.of(leaf).valueAt(row))));
  // The field by itself, since the scanner gets one column at a time.
  const fields = { board: field, references: [], solutions: [] };
  const alone = new BatchBuilder({ cells: engine.workspace.spare }, { ...setup, fields }, builder.shape, 1);
  alone.add({ value: slice.rowAt(row) });
  const outline = { slots: [{ start: PREFIX_BYTES, end: text.length, column: 0 }] };
  const compiled = compilePattern(text, 0, text.length, outline, alone, setup);
  if (!compiled || stepCount(compiled) > engine.scanner!.maxSteps) return undefined;
  const pattern = shared(compiled);
  return (each, from, count, boards) => {
    const rows = each.of(leaf);
    return scan(engine, pattern, rows.entries, rows.valueAt(from), rowsBeforeNull(rows, from, count), boards);
  };
}

/** Cages start with it, and may be shorter than any board. */
const BRACE = "{";

function isSmall(store: Store, leaf: Leaf, minBytes: number): boolean {
  if (store instanceof Strings && holdsText(leaf))
    return store.longest < minBytes / 2 && !store.bytes.includes(BRACE.charCodeAt(0));
  const { type, converted_type: converted } = leaf.element;
  if (type!.startsWith("INT") && converted !== "DECIMAL") return true;
  for (let index = 0; index < store.length; index++) {
    const value = store.at(index);
    const isLong = typeof value === "string" ? value.length >= minBytes : typeof value === "object";
    if (isLong || (typeof value === "number" && value > Number.MAX_SAFE_INTEGER)) return false;
  }
  return true;
}

function rowsBeforeLongList(rows: Rows, row: number, count: number): number {
  let short = 0;
  while (short < count && rows.entryAt(row + short + 1) - rows.entryAt(row + short) < MIN_ROWS_IN_LIST) short++;
  return short;
}

/** Takes the rows in which a leaf cannot hold a board or a rule. */
export function unreadTaker(engine: Engine, leaf: Leaf, bounds: TextBounds): Taker {
  // Binary values with low bytes may be cells, and not text.
  const floor = leaf.element.converted_type === "UTF8" ? 1 : MIN_TEXT_BYTE;
  const steps: Pattern["steps"] = [
    { literal: PREFIX, moreSpaces: false, token: { type: "text", floor, stops: BRACE, isGuarded: true } },
  ];
  const nothing = {
    symbols: new Map(),
    blank: "",
    offset: 0,
    leadingZeros: false,
    cellWidth: 1,
    cellCount: 1,
    lines: 0,
    pickedFields: 0,
  };
  const pattern = { ...nothing, steps, bounds };
  let last: { store?: Store; isSmall?: boolean } = {};
  return (slice, row, count) => {
    const rows = slice.of(leaf);
    const { store } = rows.entries;
    if (leaf.depth > 0) count = rowsBeforeLongList(rows, row, count);
    if (store !== last.store) last = { store, isSmall: isSmall(store, leaf, bounds.minBytes) };
    if (last.isSmall) return count;
    const first = rows.valueAt(row);
    const values = rows.valueAt(row + count) - first;
    const cleared = holdsText(leaf)
      ? scan(engine, pattern, rows.entries, first, values, engine.workspace.spare.subarray(0, values))
      : 0;
    while (rows.valueAt(row + count) > first + cleared) count--;
    return count;
  };
}
