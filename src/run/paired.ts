// Joins a file of puzzles to a file of their solutions, record by record.
import { GridcheckError } from "../boards/errors.js";
import { areaOf, cellWidth, sameShape, shapeName } from "../boards/shape.js";
import { plural } from "../boards/words.js";
import type { Engine } from "../engine/engine.js";
import { cellsIn } from "../engine/workspace.js";
import type { Batch, Column, Records } from "../formats/batch.js";
import { everyRole, mapRoles } from "../formats/fields.js";
import type { BoardFile } from "./board-file.js";

/** Vector loads want their cells aligned. */
const ALIGNMENT = 64;

function alignedShare(room: Uint8Array, shares: number): number {
  return Math.floor(room.length / shares / ALIGNMENT) * ALIGNMENT;
}

function joinRecords(puzzles: Records, solutions: Records, [first, firstSolution]: readonly [number, number]): Records {
  return {
    values(index) {
      const own = puzzles.values(first + index);
      return { ...own, solutions: [...own.solutions, ...everyRole(solutions.values(firstSolution + index))] };
    },
    unchecked: (index) => puzzles.unchecked(first + index) ?? solutions.unchecked(firstSolution + index),
    bytes: (index) => puzzles.bytes(first + index),
    line: (index) => puzzles.line(first + index),
    keep: () => joinRecords(puzzles.keep(), solutions.keep(), [first, firstSolution]),
  };
}

function slice(batch: Batch, first: number, count: number): Omit<Batch, "records"> {
  const cellCount = areaOf(batch.shape);
  const isWithin = (index: number): boolean => index >= first && index < first + count;
  const part = ({ cells, damage }: Column): Column => ({
    cells: cells.subarray(first * cellCount, (first + count) * cellCount),
    damage: damage.filter(({ index }) => isWithin(index)).map((each) => ({ ...each, index: each.index - first })),
  });
  return {
    ...mapRoles(batch, part),
    count,
    shape: batch.shape,
    unchecked: batch.unchecked.filter(isWithin).map((index) => index - first),
  };
}

/** As many records of each batch as fit `room`, where the solutions are copied to, from these places on. */
function join(puzzles: Batch, answers: Batch, firsts: readonly [number, number], room: Uint8Array): Batch {
  const { shape } = puzzles;
  if (!sameShape(shape, answers.shape))
    throw new GridcheckError(
      "unsupported",
      `the puzzles are ${shapeName(shape)}, but their solutions are ${shapeName(answers.shape)}`,
    );
  const stride = alignedShare(room, 1 + answers.solutions.length);
  const fitting = Math.floor(stride / (areaOf(shape) * cellWidth(shape.rows)));
  if (fitting === 0)
    throw new GridcheckError("past-limit", `there are too many solution files for ${shapeName(shape)} boards`);
  const count = Math.min(puzzles.count - firsts[0], answers.count - firsts[1], fitting);
  const [own, other] = [slice(puzzles, firsts[0], count), slice(answers, firsts[1], count)];
  const copies = everyRole(other).map(({ cells, damage }, at) => {
    const copy = cellsIn(room, shape.rows, cells.length, at * stride);
    copy.set(cells);
    return { cells: copy, damage };
  });
  return {
    ...own,
    solutions: [...own.solutions, ...copies],
    unchecked: [...own.unchecked, ...other.unchecked],
    records: joinRecords(puzzles.records, answers.records, firsts),
  };
}

export interface SolutionFile {
  file: BoardFile;
  /** Only a second workspace, for the solutions to be read in. */
  engine: Engine;
}

/** `roomIn` gives the part of the checking engine's workspace that is this file's. */
function withSolution(
  puzzles: BoardFile,
  { file, engine: reader }: SolutionFile,
  roomIn: (engine: Engine) => Uint8Array,
): BoardFile {
  async function* batches(engine: Engine, mostRecords: number): AsyncGenerator<Batch> {
    const source = file.batches(reader, mostRecords)[Symbol.asyncIterator]();
    let current: Batch | undefined;
    let [used, paired] = [0, 0];
    const nextSolutions = async (): Promise<Batch | undefined> => {
      if (current && used < current.count) return current;
      used = 0;
      const next = await source.next().catch((error: unknown) => {
        throw error instanceof GridcheckError
          ? new GridcheckError(error.code, `${file.name}: ${error.message}`)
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
        if (!answers) throw unequal(file.name, puzzles.name);
        const joined = join(batch, answers, [first, used], roomIn(engine));
        yield joined;
        [first, used, paired] = [first + joined.count, used + joined.count, paired + joined.count];
      }
    }
    if (await nextSolutions()) throw unequal(puzzles.name, file.name);
  }
  const { board, solutions } = puzzles.fields;
  const added = everyRole(file.fields).map(({ name, notation }, _, all) => ({
    name: all.length > 1 ? `${file.name}:${name}` : file.name,
    notation,
  }));
  return {
    ...puzzles,
    fields: { board, solutions: [...solutions, ...added] },
    divisible: undefined,
    batches,
  };
}

export function withSolutions(puzzles: BoardFile, files: readonly SolutionFile[]): BoardFile {
  return files.reduce((joined, each, at) => {
    return withSolution(joined, each, ({ workspace: { spare } }) => {
      const bytes = alignedShare(spare, files.length);
      return spare.subarray(at * bytes, (at + 1) * bytes);
    });
  }, puzzles);
}
