// The fields of `--keep`, copied out of a batch's records.
import type { Field } from "../core/fields.js";
import type { Records } from "../read/batch.js";

export interface KeptColumn {
  name: string;
  /** In their exact form, with null for none. */
  values: unknown[];
}

export function keptColumns(records: Records, fields: readonly Field[], indices: readonly number[]): KeptColumn[] {
  return records
    .pick(fields, indices)
    .map((values, at) => ({ name: fields[at]!.name, values: values.map((value) => value ?? null) }));
}
