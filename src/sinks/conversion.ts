// Boards for `convert`: whatever can be read, whether or not it obeys the rules.
import { areaOf, boardAt, type Cells, type Shape } from "../boards/shape.js";
import { invert } from "../boards/tour.js";
import { faultCode, isMalformed, verdictOf } from "../boards/verdicts.js";
import type { Engine } from "../engine/engine.js";
import type { BoardFile } from "../run/board-file.js";
import { explainRecord } from "../run/results.js";
import { checkFields } from "../run/judge.js";
import type { Origin, RecordFinding } from "../run/summary.js";
import { rulesOf, type Task } from "../run/task.js";

/** A tour comes as its grid. The board is a view, good until the next batch. */
export type ReadRecord = { origin(): Origin; shape: Shape; board: Cells } | { finding: RecordFinding };

/** Few enough that their objects die young. */
const BATCH_RECORDS = 2048;
const REPEATED_VALUE = verdictOf("repeated-value");

export async function* readableBoards(file: BoardFile, task: Task, engine: Engine): AsyncGenerator<ReadRecord[]> {
  const { notation } = file;
  const isPath = notation.form === "path";
  let before = 0;
  for await (const batch of file.batches(engine, BATCH_RECORDS)) {
    const { shape, records } = batch;
    const rules = rulesOf(task, notation, shape);
    const first = before + 1;
    yield Array.from(checkFields(engine, rules, batch).verdicts, (verdict, index) => {
      const origin = (): Origin => ({ input: file.name, line: records.line(index), record: first + index });
      // A path that visits a square twice has no grid.
      if (isMalformed(verdict) || (isPath && verdict === REPEATED_VALUE)) {
        return {
          finding: explainRecord(engine, rules, file, {
            origin: origin(),
            fields: records.fields(index),
            code: faultCode(verdict),
          }).finding,
        };
      }
      const board = boardAt(batch.boards[0]!, index, areaOf(shape));
      return { origin, shape, board: isPath ? invert(board) : board };
    });
    before += batch.count;
  }
}
