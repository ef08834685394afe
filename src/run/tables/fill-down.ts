// An empty cell repeats the one above, as under a merged cell that was saved as CSV. Import this lazily: it writes CSV.
import { areaOf, boardAt } from "../../boards/shape.js";
import { textOf } from "../../boards/values.js";
import { verdictOf } from "../../boards/verdicts.js";
import { type Batch, jsonLineOf, type Records } from "../../formats/batch.js";
import { Damage } from "../../formats/codec.js";
import { isContainer, type Path, valueOf } from "../../formats/fields.js";
import { parse } from "../../formats/json/syntax.js";
import { MOST_COLUMNS } from "../../formats/lines/reader.js";
import { splitLine } from "../../formats/lines/split.js";
import { byteString, stringBytes } from "../../input/bytes.js";
import { csvField } from "../../input/csv-field.js";
import { cellAt, compared } from "../../kinds/table/values.js";
import type { Format } from "../../plan/plan.js";
import { setupOf } from "../../plan/setup.js";
import type { BoardFile } from "../board-file.js";

/** The cells that one row gets from above, from left to right. */
type Filling = { path: Path; value: unknown }[];

function withCell(row: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const own = withCell(cellAt(row, [key]), rest, value);
  return Array.isArray(row) ? row.with(key as number, own) : { ...(row as object), [key]: own };
}

function filled(row: unknown, filling: Filling = []): unknown {
  return filling.reduce((each, { path, value }) => withCell(each, path, value), row);
}

/** In a split, the row above may be gone. */
function filledText(row: string, filling: Filling, format: Format): Uint8Array {
  if (format.layout !== "lines") {
    const named = ([first, ...rest]: Path): Path => [
      format.layout === "parquet" ? format.header[first as number]! : first!,
      ...rest,
    ];
    return jsonLineOf(
      filled(
        parse(row, true),
        filling.map(({ path, value }) => ({ path: named(path), value })),
      ),
    );
  }
  const { fields } = splitLine(row, 0, format.separator, true, MOST_COLUMNS)!;
  const text = filling.reduceRight((each, { path: [column], value }) => {
    const { start, end, isQuoted } = fields[column as number]!;
    const [from, to] = isQuoted ? [each.lastIndexOf('"', start - 1), each.indexOf('"', end) + 1] : [start, end];
    return each.slice(0, from) + byteString(new TextEncoder().encode(csvField(textOf(value)))) + each.slice(to);
  }, row);
  return stringBytes(text);
}

function filledRecords(records: Records, fillings: ReadonlyMap<number, Filling>, format: Format): Records {
  const rowAt = (index: number): unknown => filled(records.values(index).board, fillings.get(index));
  return {
    values: (index) => ({ board: rowAt(index), references: [], solutions: [] }),
    pick: (index, fields) =>
      fillings.has(index) ? fields.map((field) => valueOf(rowAt(index), field)) : records.pick(index, fields),
    unchecked: (index) => records.unchecked(index),
    bytes: (index) =>
      fillings.has(index)
        ? filledText(byteString(records.bytes(index)), fillings.get(index)!, format)
        : records.bytes(index),
    line: (index) => records.line(index),
    keep: () => filledRecords(records.keep(), fillings, format),
  };
}

export function filledDown(file: BoardFile): BoardFile {
  const { plan } = file;
  const { fillDown, paths } = plan.notation.columns!;
  const columns = [...new Set(fillDown)].sort((a, b) => a - b);
  const { codec } = setupOf(plan).fields.board;
  const above = new Map<number, unknown>();

  function fillingOf(row: unknown): Filling {
    return columns.flatMap((column) => {
      const path = paths[column]!;
      const value = cellAt(row, path);
      const isEmpty = compared(value) === "";
      if (!isEmpty) above.set(column, value);
      const hasRoom = Array.isArray(row)
        ? (path[0] as number) < row.length
        : isContainer(row) && !(row instanceof Damage);
      return isEmpty && hasRoom && above.has(column) ? [{ path, value: above.get(column) }] : [];
    });
  }

  function fill(batch: Batch): Batch {
    const { count, shape, board, records } = batch;
    const fillings = new Map<number, Filling>();
    const damage = new Map(board.damage.map(({ index, verdict }) => [index, verdict]));
    for (let index = 0; index < count; index++) {
      const row = records.values(index).board;
      const filling = fillingOf(row);
      if (filling.length === 0) continue;
      fillings.set(index, filling);
      const fault = codec.decode(filled(row, filling), shape, boardAt(board.cells, index, areaOf(shape)));
      if (fault) damage.set(index, verdictOf(fault.code));
    }
    return {
      ...batch,
      board: { cells: board.cells, damage: Array.from(damage, ([index, verdict]) => ({ index, verdict })) },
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
