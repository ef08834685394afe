// An empty cell repeats the one above, as under a merged cell that was saved as CSV.
import { Damage } from "../../core/codec.js";
import { isContainer, type Path, valueOf, withValueAt } from "../../core/fields.js";
import { type Format, headerOf } from "../../detect/plan.js";
import { byteString, stringBytes } from "../../io/bytes.js";
import { parse } from "../../io/json/syntax.js";
import { type Batch, jsonLineOf, type Records, recordsLike } from "../../read/batch.js";
import { isColumnLayout } from "../../read/column-file.js";
import { withValues } from "../../read/column.js";
import { MAX_COLUMNS } from "../../read/lines/reader.js";
import { splitLine } from "../../read/lines/split.js";
import { cellAt, compared } from "../../table/values.js";
import type { BoardFile } from "../board-file.js";
import { setupOf } from "../checkers.js";

interface Cell {
  path: Path;
  value: unknown;
  /** In CSV, the row that it is written in. */
  row?: string;
}

/** The cells that one row gets from above, from left to right. */
type Filling = Cell[];

function filled(row: unknown, filling: Filling = []): unknown {
  return filling.reduce((each, { path, value }) => withValueAt(each, path, value), row);
}

/** In a split, the row above may be gone. */
function filledText(row: string, filling: Filling, format: Format): Uint8Array {
  if (format.layout !== "lines") {
    const named = ([first, ...rest]: Path): Path => [
      isColumnLayout(format.layout) ? headerOf(format)![first as number]! : first!,
      ...rest,
    ];
    return jsonLineOf(
      filled(
        parse(row, true),
        filling.map(({ path, value }) => ({ path: named(path), value })),
      ),
    );
  }
  const spanOf = (text: string, [column]: Path): [number, number] => {
    const { start, end, isQuoted } = splitLine(text, 0, format.separator, true, MAX_COLUMNS)!.fields[column as number]!;
    return isQuoted ? [text.lastIndexOf('"', start - 1), text.indexOf('"', end) + 1] : [start, end];
  };
  const text = filling.reduceRight((each, { path, row: above }) => {
    const [from, to] = spanOf(row, path);
    return each.slice(0, from) + above!.slice(...spanOf(above!, path)) + each.slice(to);
  }, row);
  return stringBytes(text);
}

function filledRecords(records: Records, fillings: ReadonlyMap<number, Filling>, format: Format): Records {
  const rowAt = (index: number): unknown => filled(records.values(index).board, fillings.get(index));
  return recordsLike(records, {
    values: (index) => ({ board: rowAt(index), references: [], solutions: [] }),
    pick: (fields, indices) =>
      records
        .pick(fields, indices)
        .map((values, at) =>
          indices.map((index, row) => (fillings.has(index) ? valueOf(rowAt(index), fields[at]!) : values[row])),
        ),
    bytes: (index) =>
      fillings.has(index)
        ? filledText(byteString(records.bytes(index)), fillings.get(index)!, format)
        : records.bytes(index),
    keep: () => filledRecords(records.keep(), fillings, format),
  });
}

export function filledDown(file: BoardFile): BoardFile {
  const { plan } = file;
  const { fillDown, paths } = plan.notation.columns!;
  const columns = [...new Set(fillDown)].sort((a, b) => a - b);
  const { codec } = setupOf(plan).fields.board;
  const above = new Map<number, Cell>();

  function fillingOf(row: unknown, written: () => string): Filling {
    return columns.flatMap((column) => {
      const path = paths[column]!;
      const value = cellAt(row, path);
      const isEmpty = compared(value) === "";
      if (!isEmpty) above.set(column, { path, value, row: plan.format.layout === "lines" ? written() : undefined });
      const hasRoom = Array.isArray(row)
        ? (path[0] as number) < row.length
        : isContainer(row) && !(row instanceof Damage);
      return (isEmpty && hasRoom && above.get(column)) || [];
    });
  }

  function fill(batch: Batch): Batch {
    const { count, shape, board, records } = batch;
    const [fillings, rows] = [new Map<number, Filling>(), new Map<number, unknown>()];
    for (let index = 0; index < count; index++) {
      const row = records.values(index).board;
      const filling = fillingOf(row, () => byteString(records.bytes(index)));
      if (filling.length === 0) continue;
      fillings.set(index, filling);
      rows.set(index, filled(row, filling));
    }
    return {
      ...batch,
      board: withValues(board, rows, codec, shape),
      records: filledRecords(records, fillings, plan.format),
    };
  }

  return {
    ...file,
    // Its rows are no longer those that are stored.
    stored: undefined,
    divisible: undefined,
    async *batches(...asked) {
      for await (const batch of file.batches(...asked)) yield fill(batch);
    },
  };
}
