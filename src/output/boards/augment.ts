// Each record followed by copies of it under random symmetries, in parts of a bounded length.
import { range } from "../../core/lists.js";
import { Random } from "../../core/random.js";
import { areaOf } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import type { Copying } from "../../engine/maker.js";
import { batchLayout, cellsIn } from "../../engine/workspace.js";
import type { BoardRecords } from "./writer.js";

/** The engine's workspace is used up. Each part is good until the next. */
export function* augmented(
  { cells, kept, rules }: BoardRecords,
  copying: Copying,
  engine: Engine,
  random: Random,
): Generator<BoardRecords> {
  const { shape, boardsEach, copies } = copying;
  const recordCells = boardsEach * areaOf(shape);
  const highest = cells.BYTES_PER_ELEMENT === 1 ? 0 : Infinity;
  const records = cellsIn(engine.workspace.text, highest, cells.length);
  records.set(cells);
  const copy = engine.maker.copier(copying, random);
  const [total, { capacity }] = [
    (cells.length / recordCells) * (copies + 1),
    batchLayout(recordCells * cells.BYTES_PER_ELEMENT, 1),
  ];
  for (let first = 0; first < total; first += capacity) {
    const count = Math.min(capacity, total - first);
    const made = cellsIn(engine.workspace.cells, highest, count * recordCells);
    copy(records, first, made);
    const repeated = (values: readonly unknown[]): unknown[] =>
      range(count).map((at) => values[Math.floor((first + at) / (copies + 1))]);
    yield { shape, rules, cells: made, kept: kept.map(({ name, values }) => ({ name, values: repeated(values) })) };
  }
}
