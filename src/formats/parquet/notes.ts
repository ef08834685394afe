// A footer's key-value metadata, in which Arrow, pandas and Spark each keep a schema of their own.
import {
  type DataType,
  field,
  type Field,
  int64,
  type Schema,
  Table,
  tableFromIPC,
  tableToIPC,
  Type,
  utf8,
} from "@uwdata/flechette";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { toJson } from "../../boards/values.js";
import { viewOf } from "../../engine/items.js";
import { byteString, readable, stringBytes } from "../../input/bytes.js";
import { isContainer } from "../fields.js";
import { parse } from "../json/syntax.js";
import { type ImpliedColumn, UNNAMED_INDEX } from "./implied.js";

/** It need not be UTF-8. */
export interface Note {
  key: Uint8Array;
  value: Uint8Array | undefined;
}

const [ARROW, PANDAS, SPARK] = ["ARROW:schema", "pandas", "org.apache.spark.sql.parquet.row.metadata"];

export function notesIn(footer: Uint8Array): Note[] {
  const { field_5: entries = [] } = deserializeTCompactProtocol({ view: viewOf(footer), offset: 0 });
  return (entries as { field_1: Uint8Array; field_2?: Uint8Array }[]).map(({ field_1: key, field_2: value }) => ({
    key: key.slice(),
    value: value?.slice(),
  }));
}

function arrowSchemaIn(value: Uint8Array): Schema {
  return tableFromIPC(stringBytes(atob(byteString(value)))).schema;
}

export function arrowFieldsIn(notes: readonly Note[]): Field[] {
  const value = notes.find(({ key }) => byteString(key) === ARROW)?.value;
  return value ? arrowSchemaIn(value).fields : [];
}

/** Equal for two fields that give the same stored values the same meaning. */
export function meaningOf(arrow: Field | undefined): string {
  return JSON.stringify(arrow ?? null, (key, value: unknown) => {
    if (key === "metadata")
      return [...((value as Field["metadata"]) ?? [])]
        .filter(([name]) => name.startsWith("ARROW:extension:"))
        .map(String)
        .sort();
    return ["name", "nullable", "id", "indices"].includes(key) ? undefined : value;
  });
}

/** For each leaf of a type, whether it is a categorical, and if so whether its categories are a scale. */
export function categoriesIn(type: DataType): ("ordered" | "unordered" | undefined)[] {
  if (type.typeId === Type.Dictionary) return [type.ordered ? "ordered" : "unordered"];
  return "children" in type ? type.children.flatMap((child) => categoriesIn(child.type)) : [undefined];
}

/** A range's bounds would give the rows of a split the wrong labels, so it becomes a column or goes. */
function withoutRange(json: string, implied: readonly ImpliedColumn[]): string {
  const note = parse(byteString(new TextEncoder().encode(json)), true);
  if (!isContainer(note) || ![note.index_columns].flat().some(isContainer)) return json;
  const names = implied.filter(({ isIndex }) => isIndex).map(({ name }) => name);
  const added = names.map((name) => ({
    name: name === UNNAMED_INDEX ? null : name,
    field_name: name,
    pandas_type: "int64",
    numpy_type: "int64",
    metadata: null,
  }));
  return toJson({ ...note, index_columns: names, columns: [note.columns ?? [], added].flat() });
}

function arrowWith(value: Uint8Array, implied: readonly ImpliedColumn[]): Uint8Array {
  const schema = arrowSchemaIn(value);
  const pandas = schema.metadata?.get(PANDAS);
  const changed = pandas && withoutRange(pandas, implied);
  if (implied.length === 0 && changed === pandas) return value;
  if (changed) schema.metadata!.set(PANDAS, changed);
  const fields = [...schema.fields, ...implied.map(({ name, isIndex }) => field(name, isIndex ? int64() : utf8()))];
  return stringBytes(btoa(byteString(tableToIPC(new Table({ ...schema, fields }, []), { format: "stream" })!)));
}

/** For a file with some of the rows, which stores the implied columns after the others. */
export function notesForSplit(notes: readonly Note[], implied: readonly ImpliedColumn[]): Note[] {
  return notes.flatMap(({ key, value }) => {
    const name = value && byteString(key);
    // Spark would believe its own schema, and not see the columns that were added.
    if (name === SPARK && implied.length > 0) return [];
    if (name === PANDAS)
      return { key, value: new TextEncoder().encode(withoutRange(readable(byteString(value!)), implied)) };
    return { key, value: name === ARROW ? arrowWith(value!, implied) : value };
  });
}
