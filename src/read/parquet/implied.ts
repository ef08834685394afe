// Columns that a Parquet file has but does not store: the partitions that its path names, and a range that indexes its rows.
import type { FileMetaData } from "hyparquet";
import { valueAt } from "../../core/fields.js";
import type { Partition } from "../../io/partitions.js";

export interface ImpliedColumn {
  name: string;
  /** An index holds integers, and a partition text. */
  isIndex: boolean;
  valueAt(row: number): bigint | string | null;
}

/** What lies around the file. */
export interface Placement {
  partitions: readonly Partition[];
  /** Whether the run may have other inputs, whose records then share its splits. */
  isOneOfMany: boolean;
}

/** pandas stores a RangeIndex as its bounds, and any other index as a column. */
type Index = string | { name: unknown; start: number; stop: number; step: number };

export const UNNAMED_INDEX = "__index_level_0__";

function indexIn({ key_value_metadata: notes = [] }: FileMetaData): Index[] {
  const text = notes.find(({ key }) => key === "pandas")?.value;
  try {
    return [valueAt(JSON.parse(text ?? "{}"), ["index_columns"]) ?? []].flat() as Index[];
  } catch {
    // The rows can be read without their notes.
    return [];
  }
}

/** Undefined unless pandas gave the rows an index. A range is no stored column, and so has no name here. */
export function indexNamesOf(metadata: FileMetaData): string[] | undefined {
  const index = indexIn(metadata);
  return index.length === 0 ? undefined : index.filter((each) => typeof each === "string");
}

function rangeColumn(metadata: FileMetaData, isOneOfMany: boolean, taken: readonly string[]): ImpliedColumn[] {
  const [range] = indexIn(metadata);
  if (typeof range !== "object" || ![range?.start, range?.step].every(Number.isSafeInteger)) return [];
  const { name, start, stop, step } = range;
  // Like pandas, this passes over a range of another length. A nameless one that only counts the rows or shards says nothing.
  const isStale = Math.ceil((stop - start) / step) !== Number(metadata.num_rows);
  const isNamed = typeof name === "string";
  if (isStale || (!isNamed && (isOneOfMany || (start === 0 && step === 1)))) return [];
  const own = isNamed && !taken.includes(name) ? name : UNNAMED_INDEX;
  return [{ name: own, isIndex: true, valueAt: (row) => BigInt(start + step * row) }];
}

export function impliedColumns(
  metadata: FileMetaData,
  stored: readonly string[],
  { partitions, isOneOfMany }: Placement,
): ImpliedColumn[] {
  return [
    ...partitions.map(({ name, value }) => ({ name, isIndex: false, valueAt: () => value })),
    ...rangeColumn(metadata, isOneOfMany, [...stored, ...partitions.map(({ name }) => name)]),
  ].filter(({ name }) => !stored.includes(name));
}
