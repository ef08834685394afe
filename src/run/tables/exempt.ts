// A row with an empty part is exempt from its key. Where most rows are, the table would pass without being compared.
import { GridcheckError } from "../../core/errors.js";
import { bestBy } from "../../core/lists.js";
import { areaOf } from "../../core/shape.js";
import type { Columns } from "../../core/table.js";
import { isMalformed, totalsOf } from "../../core/verdicts.js";
import { formatCount, plural, quote } from "../../core/words.js";
import { KEY_WORDS } from "../../engine/workspace.js";
import { asFlags } from "../../options/mentions.js";
import { choiceFor, headingOf } from "../../table/names.js";
import { cellAt, compared } from "../../table/values.js";
import type { JudgedBatch } from "../judged-batches.js";

/** A row has a hash of zeros for each key that it is exempt from. */
export function* exemptRows(
  { count, verdicts, keys, shape }: Pick<JudgedBatch, "count" | "verdicts" | "keys" | "shape">,
  keyCount: number,
): Generator<{ index: number; exemptFrom: number[] }> {
  for (let index = 0; keyCount > 0 && index < count; index++) {
    let exemptFrom: number[] | undefined;
    for (let key = 0, at = index * areaOf(shape); key < keyCount; key++, at += KEY_WORDS)
      if (!(keys![at] || keys![at + 1] || keys![at + 2])) (exemptFrom ??= []).push(key);
    if (exemptFrom && !isMalformed(verdicts[index]!)) yield { index, exemptFrom };
  }
}

class Exemptions {
  readonly #columns: Columns;
  /** Rows that are not malformed, and for each key those of them that lack a part which must be there. */
  #rows = 0;
  readonly #byKey: number[];
  readonly #byColumn: number[];

  constructor(columns: Columns) {
    this.#columns = columns;
    this.#byKey = columns.keys.map(() => 0);
    this.#byColumn = columns.names.map(() => 0);
  }

  count(batch: JudgedBatch): void {
    const { keys, paths, allowEmpty } = this.#columns;
    const { valid, invalid } = totalsOf(batch.counts);
    this.#rows += valid + invalid;
    for (const { index, exemptFrom } of exemptRows(batch, keys.length)) {
      const row = batch.records!.values(index).board;
      for (const key of exemptFrom) {
        const empty = keys[key]!.filter((column) => compared(cellAt(row, paths[column]!)) === "");
        if (empty.some((column) => allowEmpty.includes(column))) continue;
        this.#byKey[key]!++;
        for (const column of empty) this.#byColumn[column]!++;
      }
    }
  }

  requireFew(): void {
    const { keys, names } = this.#columns;
    const at = this.#byKey.findIndex((exempt) => exempt > 0 && exempt * 2 >= this.#rows);
    if (at < 0) return;
    const column = bestBy(keys[at]!, (each) => this.#byColumn[each]!)!;
    const choice = choiceFor(column, names);
    const key = keys[at]!.map((each) => headingOf(each, names)).join(" + ");
    const share = `${formatCount(this.#byKey[at]!)} of ${plural(this.#rows, "row")}`;
    throw new GridcheckError(
      "ambiguous",
      `the key ${key} passes over ${share}, mostly for an empty ${quote(names[column])}: ${asFlags({ fillDown: choice })} repeats the cell above, and ${asFlags({ allowEmpty: choice })} accepts that they are not compared`,
    );
  }
}

/** Throws after a table's last batch if half of its rows or more were exempt from a key. */
export async function* requiringKeys(
  batches: AsyncIterable<JudgedBatch>,
  columns: Columns,
): AsyncGenerator<JudgedBatch> {
  const exemptions = new Exemptions(columns);
  for await (const batch of batches) {
    exemptions.count(batch);
    yield batch;
  }
  exemptions.requireFew();
}
