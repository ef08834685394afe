// A batch of results as the columns of a table. docs/scoring.md describes each.
import { GridcheckError } from "../../../core/errors.js";
import { answersOf, type Field } from "../../../core/fields.js";
import { distinctNames, range } from "../../../core/lists.js";
import { areaOf } from "../../../core/shape.js";
import { techniques, UNRATED } from "../../../core/techniques.js";
import { verdictCodes } from "../../../core/verdicts.js";
import { KEY_WORDS } from "../../../engine/workspace.js";
import type { Results } from "../../../run/results.js";
import { isExact } from "../../../run/scores.js";
import { keptColumns } from "../../kept.js";

type Integers = Int32Array | Float64Array;

/** What a flag's 0, 1 and 2 stand for. */
export const FLAGS = [false, true, null];

/** An integer of -1 is no value, and neither is a decimal of NaN or a key of zeros. */
export type ResultColumn = { name: string } & (
  | { type: "integer"; values: Integers }
  | { type: "code" | "flag"; values: Uint8Array }
  | { type: "decimal"; values: Float64Array }
  | { type: "text"; values: (string | null)[] }
  | { type: "key"; values: Uint32Array }
  | { type: "kept"; values: unknown[] }
);

/** The arrays are its own, so it outlives its batch. */
export interface ResultTable {
  input: string;
  count: number;
  columns: ResultColumn[];
}

/** Makes one file of a run's tables. */
export interface TableWriter {
  write(table: ResultTable): void;
  finish?(): void | Promise<void>;
}

/** The columns that are there only if asked for. */
interface Extras {
  stats?: boolean;
  distinct?: boolean;
  kept: readonly Field[];
}

function integers(name: string, values: Integers | undefined, count: number): ResultColumn[] {
  return values ? [{ name, type: "integer", values: values.subarray(0, count) }] : [];
}

function places({ count, before, records }: Results): ResultColumn[] {
  const numbers = new Float64Array(count);
  for (let index = 0; index < count; index++) numbers[index] = before + index + 1;
  const lines = records.line(0) === undefined ? undefined : new Float64Array(count);
  for (let index = 0; lines && index < count; index++) lines[index] = records.line(index)!;
  return [...integers("record", numbers, count), ...integers("line", lines, count)];
}

function answers({ input, marks, count, shape }: Results): ResultColumn[] {
  const cellCount = areaOf(shape);
  return answersOf(input.fields).flatMap(({ name }, at): ResultColumn[] => {
    const { verdicts, cellsRight, blanksRight, samples } = marks[at]!;
    const own = [
      { name: `${name}_code`, type: "code", values: verdicts.subarray(0, count) } as const,
      ...integers(`${name}_samples`, samples?.counts, count),
      ...integers(`${name}_correct`, samples?.correct, count),
    ];
    if (!cellsRight) return own;
    const exact = new Uint8Array(count).map((_, index) => FLAGS.indexOf(isExact(marks[at]!, index, cellCount) ?? null));
    return [
      ...own,
      { name: `${name}_exact`, type: "flag", values: exact },
      ...integers(`${name}_cells`, cellsRight, count),
      ...integers(`${name}_blanks`, blanksRight, count),
    ];
  });
}

function ratingColumns({ ratings, count }: Results): ResultColumn[] {
  if (!ratings) return [];
  const values = Float64Array.from(ratings.tenths.subarray(0, count), (tenths) =>
    tenths === UNRATED ? NaN : tenths / 10,
  );
  const names = Array.from(ratings.techniques.subarray(0, count), (technique) => techniques[technique] ?? null);
  return [
    { name: "rating", type: "decimal", values },
    { name: "technique", type: "text", values: names },
  ];
}

export const INPUT_COLUMN = "input";

function withDistinctNames(columns: readonly ResultColumn[]): ResultColumn[] {
  const [, ...names] = distinctNames([INPUT_COLUMN, ...columns.map(({ name }) => name)]);
  return columns.map((column, at) => ({ ...column, name: names[at]! }));
}

export function tableOf(results: Results, { stats, distinct, kept }: Extras): ResultTable {
  const { input, count, verdicts, clues, steps } = results;
  const columns = withDistinctNames([
    ...places(results),
    { name: "code", type: "code", values: verdicts.slice() },
    ...answers(results),
    ...integers("clues", stats ? clues : undefined, count),
    ...ratingColumns(results),
    ...integers("steps", steps, count),
    ...(distinct ? [{ name: "key", type: "key", values: results.keys!.slice(0, count * KEY_WORDS) } as const] : []),
    ...keptColumns(results.records, kept, kept.length > 0 ? range(count) : []).map((column) => ({
      ...column,
      type: "kept" as const,
    })),
  ]);
  return { input: input.name, count, columns };
}

/** For a file whose columns are fixed by the first input. Those that a later one lacks are empty, and its lines are left out if the first had none. */
export function withColumns(table: ResultTable, names: readonly string[]): ResultTable {
  const { input, count, columns } = table;
  const extra = columns.find(({ name }) => name !== "line" && !names.includes(name));
  if (extra)
    throw new GridcheckError(
      "unsupported",
      `the results of ${input} have a column "${extra.name}" that those before lack: write them as JSON Lines, or check the inputs one by one`,
    );
  const empty = (name: string): ResultColumn => ({ name, type: "kept", values: Array<null>(count).fill(null) });
  return { input, count, columns: names.map((name) => columns.find((each) => each.name === name) ?? empty(name)) };
}

const HEX_DIGITS_PER_WORD = 8;

function keyText(keys: Uint32Array, index: number): string | null {
  const words = keys.subarray(index * KEY_WORDS, (index + 1) * KEY_WORDS);
  return words.some(Boolean)
    ? words.reduce((text, word) => text + word.toString(16).padStart(HEX_DIGITS_PER_WORD, "0"), "")
    : null;
}

/** As a reader of the table should find them. */
export function plainValues({ type, values }: ResultColumn): unknown[] {
  if (type === "kept" || type === "text") return values;
  if (type === "key") return range(values.length / KEY_WORDS).map((index) => keyText(values, index));
  const plain = {
    integer: (value: number) => (value < 0 ? null : value),
    decimal: (value: number) => (Number.isNaN(value) ? null : value),
    code: (verdict: number) => verdictCodes[verdict],
    flag: (flag: number) => FLAGS[flag],
  }[type];
  return range(values.length).map((index) => plain(values[index]!));
}
