// Answers that outlive their batches, and a new batch of any of them.
import { Damage } from "../../core/codec.js";
import { type ByRole, everyRole, mapRoles } from "../../core/fields.js";
import { areaOf, BAD_VALUE, boardAt, type Cells, newCells, sameShape, type Shape } from "../../core/shape.js";
import { VALID, verdictOf } from "../../core/verdicts.js";
import type { Batch, Column, Records } from "../../read/batch.js";
import type { AnswerRecords, Answers } from "./pairing.js";

export interface Held {
  shape: Shape;
  records: Records;
  /** `damage` has a verdict for each record. */
  columns: { cells: Cells; damage: Uint8Array }[];
  unchecked: ReadonlySet<number>;
}

/** An answer, or why there is none. */
export type Found = { held: Held; index: number } | Damage;

export function hold(batch: Batch): Held {
  const columns = everyRole(batch).map(({ cells, damage }) => {
    const verdicts = new Uint8Array(batch.count);
    for (const { index, verdict } of damage) verdicts[index] = verdict;
    return { cells: cells.slice(), damage: verdicts };
  });
  return { shape: batch.shape, records: batch.records.keep(), columns, unchecked: new Set(batch.unchecked) };
}

function columnOf(found: readonly Found[], column: number, shape: Shape): Column {
  const cellCount = areaOf(shape);
  const cells = newCells(shape.rows, found.length * cellCount).fill(BAD_VALUE);
  const copy = (answer: Found, to: number): number => {
    if (answer instanceof Damage) return verdictOf(answer.code);
    if (!sameShape(answer.held.shape, shape)) return verdictOf("wrong-length");
    const source = answer.held.columns[column]!;
    cells.set(boardAt(source.cells, answer.index, cellCount), to * cellCount);
    return source.damage[answer.index]!;
  };
  const damage: Column["damage"] = [];
  found.forEach((answer, index) => {
    const verdict = copy(answer, index);
    if (verdict !== VALID) damage.push({ index, verdict });
  });
  return { cells, damage };
}

export function gather(found: readonly Found[], fields: ByRole<unknown>, shape: Shape): Answers {
  const records: AnswerRecords = {
    values(index, puzzle) {
      const answer = found[index]!;
      return answer instanceof Damage
        ? mapRoles(fields, () => answer)
        : answer.held.records.values(answer.index, puzzle);
    },
    unchecked(index, puzzle) {
      const answer = found[index]!;
      return answer instanceof Damage ? undefined : answer.held.records.unchecked(answer.index, puzzle);
    },
    keep: () => records,
  };
  const isUnchecked = (answer: Found): boolean => "held" in answer && answer.held.unchecked.has(answer.index);
  let column = 0;
  return {
    ...mapRoles(fields, () => columnOf(found, column++, shape)),
    count: found.length,
    shape,
    records,
    unchecked: [...found.keys()].filter((index) => isUnchecked(found[index]!)),
  };
}
