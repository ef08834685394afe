// Joins a file of puzzles to a file of their solutions, record by record.
import { GridcheckError } from "../boards/errors.js";
import { areaOf, cellWidth, sameShape, shapeName } from "../boards/shape.js";
import { plural } from "../boards/words.js";
import type { Engine } from "../engine/engine.js";
import { borrowEngine, returnEngine } from "../engine/index.js";
import { cellsIn } from "../engine/workspace.js";
import type { Batch, Column, Records } from "../formats/batch.js";
import { type Codec, readBoard } from "../formats/codec.js";
import { everyRole, mapRoles } from "../formats/fields.js";
import { setupOf } from "../plan/setup.js";
import type { BoardFile } from "./board-file.js";

/** Vector loads want their cells aligned. */
const ALIGNMENT = 64;

function alignedShare(room: Uint8Array, shares: number): number {
  return Math.floor(room.length / shares / ALIGNMENT) * ALIGNMENT;
}

/** A record of the puzzles and the one of the solutions that goes with it, and how to read the puzzle. */
interface Pairing {
  first: number;
  firstSolution: number;
  codec: Codec;
  /** Of the file of solutions. */
  name: string;
}

function joinRecords(puzzles: Records, solutions: Records, pairing: Pairing): Records {
  const { first, firstSolution, codec, name } = pairing;
  return {
    values(index) {
      const own = puzzles.values(first + index);
      return { ...own, solutions: [...own.solutions, ...everyRole(solutions.values(firstSolution + index))] };
    },
    unchecked(index) {
      const puzzle = readBoard(codec, puzzles.values(first + index).board);
      const other = solutions.unchecked(firstSolution + index, puzzle);
      return puzzles.unchecked(first + index) ?? (other && { ...other, field: `${name}:${other.field}` });
    },
    bytes: (index) => puzzles.bytes(first + index),
    line: (index) => puzzles.line(first + index),
    keep: () => joinRecords(puzzles.keep(), solutions.keep(), pairing),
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
function join(puzzles: Batch, answers: Batch, pairing: Pairing, room: Uint8Array): Batch {
  const { first, firstSolution } = pairing;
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
  const count = Math.min(puzzles.count - first, answers.count - firstSolution, fitting);
  const [own, other] = [slice(puzzles, first, count), slice(answers, firstSolution, count)];
  const copies = everyRole(other).map(({ cells, damage }, at) => {
    const copy = cellsIn(room, shape.rows, cells.length, at * stride);
    copy.set(cells);
    return { cells: copy, damage };
  });
  const records = joinRecords(puzzles.records, answers.records, pairing);
  return {
    ...own,
    solutions: [...own.solutions, ...copies],
    // Only now can a copy of the puzzle be told from a board that is not read.
    unchecked: [...own.unchecked, ...other.unchecked.filter((index) => records.unchecked(index))],
    records,
  };
}

/** `roomIn` gives the part of the checking engine's workspace that is this file's. */
function withSolution(puzzles: BoardFile, file: BoardFile, roomIn: (engine: Engine) => Uint8Array): BoardFile {
  const { codec } = setupOf(puzzles.plan).fields.board;
  async function* batches(engine: Engine, mostRecords: number): AsyncGenerator<Batch> {
    // Only a second workspace, for the solutions to be read in.
    const reader = borrowEngine({ engine: engine.name });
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
        const joined = join(batch, answers, { first, firstSolution: used, codec, name: file.name }, roomIn(engine));
        yield joined;
        [first, used, paired] = [first + joined.count, used + joined.count, paired + joined.count];
      }
    }
    if (await nextSolutions()) throw unequal(puzzles.name, file.name);
    returnEngine(reader);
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

export function withSolutions(puzzles: BoardFile, files: readonly BoardFile[]): BoardFile {
  return files.reduce((joined, each, at) => {
    return withSolution(joined, each, ({ workspace: { spare } }) => {
      const bytes = alignedShare(spare, files.length);
      return spare.subarray(at * bytes, (at + 1) * bytes);
    });
  }, puzzles);
}
