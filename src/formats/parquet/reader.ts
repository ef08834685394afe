// Parquet, a row group at a time. This file and its libraries are loaded only when one turns up.
import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { asGridcheckError, GridcheckError } from "../../boards/errors.js";
import { countOf, range } from "../../boards/lists.js";
import { sameShape } from "../../boards/shape.js";
import type { Engine } from "../../engine/engine.js";
import { asJsonLine, type Batch, BatchBuilder, type Records } from "../batch.js";
import type { BoardFile } from "../../run/board-file.js";
import { shapeOf } from "../../kinds/decode.js";
import { consensus, glance } from "../../plan/finder/finder.js";
import { inferNotation, isOfKind, otherKind, wrongKind } from "../../plan/notation.js";
import type { Notation } from "../../kinds/sudoku/symbols.js";
import {
  chooseFields,
  type Field,
  inCellOrder,
  isBoardByName,
  LEAST_BOARD_SHARE,
  namesMoves,
  numberedColumns,
} from "../../plan/roles.js";
import type { Request } from "../../plan/request.js";
import { readSlice, type Seekable } from "../../input/stream.js";

const SAMPLE_ROWS = 64;
const DAMAGED = "the Parquet file is truncated or corrupt";

/** Each column's values in one row group. */
type Table = Map<string, unknown[]>;
type ColumnField = Field & { columns: string[] };

async function readGroup(
  file: AsyncBuffer,
  metadata: FileMetaData,
  columns: string[],
  rowStart: number,
  rowEnd: number,
): Promise<Table> {
  const table: Table = new Map(columns.map((name) => [name, []]));
  try {
    await parquetRead({
      file,
      metadata,
      columns,
      rowStart,
      rowEnd,
      compressors,
      onChunk({ columnName, columnData, rowStart: first }) {
        const values = table.get(columnName)!;
        for (let row = Math.max(first, rowStart); row < Math.min(first + columnData.length, rowEnd); row++)
          values[row - rowStart] = columnData[row - first];
      },
    });
  } catch (error) {
    throw asGridcheckError(error, "damaged", DAMAGED);
  }
  if ([...table.values()].some(({ length }) => length !== rowEnd - rowStart))
    throw new GridcheckError("damaged", `${DAMAGED}: a column is short of rows`);
  return table;
}

function valueIn(table: Table, { columns }: ColumnField, row: number): unknown {
  return columns.length === 1 ? table.get(columns[0]!)![row] : columns.map((name) => table.get(name)![row]);
}

function findFields(table: Table, rows: number, request: Request): (ColumnField & { values: unknown[] })[] {
  const names = [...table.keys()];
  const spreads = numberedColumns(names).filter(({ first }) => !glance(table.get(names[first]!)![0], request));
  const fields = names.flatMap((name, at) => {
    const spread = spreads.find(({ first, count }) => at >= first && at < first + count);
    if (spread && at > spread.first) return [];
    const field = {
      name: spread ? spread.stem || "board" : name,
      number: at + 1,
      holdsBoards: false,
      columns: spread ? inCellOrder(names, spread) : [name],
    };
    const values = range(rows).map((row) => valueIn(table, field, row));
    return [{ ...field, values, glances: values.map((value) => glance(value, request)) }];
  });
  const size = consensus(fields.flatMap(({ glances }) => glances));
  return fields.map((field) => {
    const boards = countOf(field.glances, (seen) => seen !== undefined && seen.cellCount === size?.cellCount);
    return {
      ...field,
      holdsBoards:
        boards >= rows * LEAST_BOARD_SHARE || (size !== undefined && isBoardByName(field.name, field.values)),
    };
  });
}

function* groupBatches(
  table: Table,
  rows: number,
  fields: readonly ColumnField[],
  notation: Notation,
  engine: Engine,
  mostRecords: number,
): Generator<Batch> {
  const fieldsAt = (row: number): unknown[] => fields.map((field) => valueIn(table, field, row));
  const names = fields.map(({ name }) => name);
  for (let row = 0; row < rows;) {
    const first = row;
    const builder = new BatchBuilder(
      engine.workspace,
      notation,
      shapeOf(fieldsAt(row)[0], notation),
      fields.length,
      mostRecords,
    );
    for (; row < rows && !builder.isFull; row++) {
      const values = fieldsAt(row);
      if (!sameShape(shapeOf(values[0], notation), builder.shape)) break;
      builder.add(values);
    }
    const records: Records = {
      fields: (index) => fieldsAt(first + index),
      bytes: (index) => asJsonLine(names, fieldsAt(first + index)),
      line: () => undefined,
      keep: () => records,
    };
    yield builder.take(records);
  }
}

export async function openParquet(name: string, source: Seekable, request: Request): Promise<BoardFile> {
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: async (start, end = source.size) => (await readSlice(source, start, Math.min(end, source.size))).buffer,
  };
  const metadata = await parquetMetadataAsync(file).catch((error: unknown) => {
    throw asGridcheckError(error, "damaged", DAMAGED);
  });
  const heights = metadata.row_groups.map((group) => Number(group.num_rows));
  const sampled = Math.min(SAMPLE_ROWS, Number(metadata.num_rows));
  if (sampled === 0) throw new GridcheckError("no-boards", "no records: the Parquet file is empty");
  const sample = await readGroup(
    file,
    metadata,
    parquetSchema(metadata).children.map(({ element }) => element.name),
    0,
    sampled,
  );
  const fields = chooseFields(findFields(sample, sampled, request), request);
  if (fields.length === 0) {
    const other = otherKind(request);
    if (findFields(sample, sampled, other).some(({ values }) => isOfKind({ boards: values }, other)))
      throw wrongKind(other.kind);
    throw new GridcheckError(
      "no-boards",
      `no records: no column holds boards, among ${[...sample.keys()].slice(0, 20).join(", ")}`,
    );
  }
  const boards = range(sampled).flatMap((row) => fields.map(({ values }) => values[row]));
  const notation = inferNotation(
    { boards, ownShapes: true, namesMoves: fields[0]!.columns.length > 1 && namesMoves(fields[0]!.name) },
    request,
  );
  const place = { offset: 0, line: 1, skippedLines: 0 };
  return {
    name,
    layout: "parquet",
    description: ["Parquet", ...(fields[0]!.columns.length > 1 ? ["one cell a column"] : [])],
    notation,
    fields: fields.map((field) => field.name),
    header: new Uint8Array(),
    place,
    async *batches(engine, mostRecords) {
      let first = 0;
      for (const rows of heights) {
        const table = await readGroup(
          file,
          metadata,
          fields.flatMap(({ columns }) => columns),
          first,
          first + rows,
        );
        yield* groupBatches(table, rows, fields, notation, engine, mostRecords);
        first += rows;
        place.offset = (source.size * first) / Number(metadata.num_rows);
      }
    },
  };
}
