// Joins a file of puzzles to a file of their solutions, record by record.
import { GridcheckError } from "../boards/errors.js";
import { areaOf, sameShape, shapeName } from "../boards/shape.js";
import { plural } from "../boards/words.js";
import type { Engine } from "../engine/engine.js";
import { cellsIn } from "../engine/workspace.js";
import type { Batch, Records } from "../formats/batch.js";
import type { BoardFile } from "./board-file.js";

function joinRecords(puzzles: Records, firstPuzzle: number, solutions: Records, firstSolution: number): Records {
  return {
    fields: (index) => [...puzzles.fields(firstPuzzle + index), ...solutions.fields(firstSolution + index)],
    bytes: (index) => puzzles.bytes(firstPuzzle + index),
    line: (index) => puzzles.line(firstPuzzle + index),
    keep: () => joinRecords(puzzles.keep(), firstPuzzle, solutions.keep(), firstSolution),
  };
}

/** `count` records of each batch as one, with the solutions copied in as a further field. */
function join(
  puzzles: Batch,
  firstPuzzle: number,
  solutions: Batch,
  firstSolution: number,
  count: number,
  engine: Engine,
): Batch {
  const { shape, boards } = puzzles;
  if (!sameShape(shape, solutions.shape)) {
    throw new GridcheckError(
      "unsupported",
      `the puzzles are ${shapeName(shape)}, but their solutions are ${shapeName(solutions.shape)}`,
    );
  }
  const cellCount = areaOf(shape);
  const copies = cellsIn(engine.workspace.spare, shape.rows, count * cellCount);
  copies.set(solutions.boards[0]!.subarray(firstSolution * cellCount, (firstSolution + count) * cellCount));
  const damage = [
    ...puzzles.damage.map((each) => ({ ...each, index: each.index - firstPuzzle })),
    ...solutions.damage.map((each) => ({ ...each, index: each.index - firstSolution, field: boards.length })),
  ];
  return {
    count,
    shape,
    boards: [
      ...boards.map((cells) => cells.subarray(firstPuzzle * cellCount, (firstPuzzle + count) * cellCount)),
      copies,
    ],
    damage: damage.filter(({ index }) => index >= 0 && index < count),
    records: joinRecords(puzzles.records, firstPuzzle, solutions.records, firstSolution),
  };
}

/** `solutionEngine` is only a second workspace, for the solutions to be read in. */
export function withSolutions(puzzles: BoardFile, solutions: BoardFile, solutionEngine: Engine): BoardFile {
  async function* batches(engine: Engine, mostRecords: number): AsyncGenerator<Batch> {
    const source = solutions.batches(solutionEngine, mostRecords)[Symbol.asyncIterator]();
    let current: Batch | undefined;
    let [used, paired] = [0, 0];
    const nextSolutions = async (): Promise<Batch | undefined> => {
      if (current && used < current.count) return current;
      used = 0;
      const next = await source.next().catch((error: unknown) => {
        throw error instanceof GridcheckError
          ? new GridcheckError(error.code, `${solutions.name}: ${error.message}`)
          : error;
      });
      return (current = next.done ? undefined : next.value);
    };
    const unequal = (shorter: string, longer: string): GridcheckError =>
      new GridcheckError(
        "damaged",
        `unequal lengths: ${shorter} ends after ${plural(paired, "record")}, but ${longer} has more`,
      );

    for await (const batch of puzzles.batches(engine, mostRecords)) {
      for (let first = 0; first < batch.count;) {
        const answers = await nextSolutions();
        if (!answers) throw unequal(solutions.name, puzzles.name);
        const count = Math.min(batch.count - first, answers.count - used);
        yield join(batch, first, answers, used, count, engine);
        [first, used, paired] = [first + count, used + count, paired + count];
      }
    }
    if (await nextSolutions()) throw unequal(puzzles.name, solutions.name);
  }
  return {
    ...puzzles,
    fields: [...puzzles.fields, solutions.name],
    solutionNotation: solutions.notation,
    divisible: undefined,
    batches,
  };
}
