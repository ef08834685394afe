// What `solve` prints: a line for each record.
import { boardAt, type Cells, joinCells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { type FaultCode, faultCode, isMalformed, VALID, verdictCodes, verdictOf } from "../../core/verdicts.js";
import type { Engine } from "../../engine/engine.js";
import { solvingPath } from "../../engine/plain/rating/steps.js";
import { byteString, stringBytes } from "../../io/bytes.js";
import { puzzleOf, puzzles, rulesWith } from "../../puzzles/index.js";
import { listUpTo } from "../../puzzles/sudoku/listing.js";
import { gaveUpMessage } from "../../puzzles/sudoku/search-faults.js";
import { EVERY_VERDICT, Results, type Sink } from "../../run/results.js";
import type { RecordFinding } from "../../run/summary.js";
import { LONGEST_LETTERED_SIDE, recordWriter } from "../boards/text.js";
import { jsonLine } from "../show/escape.js";
import { forEachAlike } from "./alike.js";
import { ByteBuffer } from "./byte-buffer.js";
import type { Destination, FlushedDestination } from "./destination.js";

/** Is told of a record on which a search gave up. */
export type GaveUp = (finding: RecordFinding) => void;

const UNDECIDED = verdictOf("undecided");

function unfinished(results: Results, index: number, found: number): RecordFinding {
  const message = gaveUpMessage(results.rules as SudokuRules, found);
  return { ...results.origin(index), code: "undecided", message, cells: [] };
}

/** Its number of solutions, or its code if that is not known. The run must count them. */
export function countsSink(destination: Destination, gaveUp: GaveUp): Sink {
  return {
    wanted: 1 << UNDECIDED,
    take(results) {
      const { verdicts, solutionCounts } = results;
      verdicts.forEach((verdict, index) => {
        const isKnown = !isMalformed(verdict) && verdict !== UNDECIDED;
        destination.add(`${isKnown ? solutionCounts![index] : verdictCodes[verdict]}\n`);
        if (verdict === UNDECIDED) gaveUp(unfinished(results, index, solutionCounts![index]!));
      });
    },
  };
}

/** Its only solution, or else its code. The run must solve its boards. */
export function solutionsSink(destination: Destination): Sink {
  const buffer = new ByteBuffer();
  return {
    take({ engine, input, rules: { kind, shape, cellCount }, verdicts, boards }) {
      const write = recordWriter(engine, "line", puzzleOf(kind)!, shape, { alphabet: input.plan.notation.alphabet });
      forEachAlike(verdicts, (first, end) => {
        if (verdicts[first] === VALID) write(boards!.subarray(first * cellCount, end * cellCount), buffer);
        else buffer.add(stringBytes(`${verdictCodes[verdicts[first]!]}\n`.repeat(end - first)));
      });
      destination.add(buffer.take());
    },
  };
}

/** Up to `limit` of its solutions, or else its code, of which `failed` is told. The run must keep its boards. */
export function listsSink(
  destination: FlushedDestination,
  limit: number,
  engine: Engine,
  gaveUp: GaveUp,
  failed: () => void,
): Sink {
  const buffer = new ByteBuffer();
  function solutionsOf(results: Results, index: number): Cells[] | FaultCode {
    const { verdicts, boards, ownRules } = results;
    if (verdicts[index] !== VALID) return faultCode(verdicts[index]!);
    const rules = rulesWith(results.rules as SudokuRules, ownRules?.[index]);
    const found = listUpTo(engine, rules, boardAt(boards!, index, rules.cellCount), limit);
    if (found.gaveUp) gaveUp(unfinished(results, index, found.count));
    if (found.gaveUp) return "undecided";
    return found.count === 0 ? "no-solution" : found.count > 1 && rules.doubt ? "unknown-rule" : found.solutions;
  }
  return {
    wanted: EVERY_VERDICT,
    async take(results) {
      const { input, shape, count } = results;
      // Numbers with spaces between them would run into the next board's.
      const format = shape.rows > LONGEST_LETTERED_SIDE ? "jsonl" : "line";
      const write = recordWriter(engine, format, puzzles.sudoku, shape, { alphabet: input.plan.notation.alphabet });
      for (let index = 0; index < count; index++) {
        const found = solutionsOf(results, index);
        if (typeof found === "string") failed();
        else write(joinCells(found), buffer);
        destination.add(typeof found === "string" ? `${found}\n` : byteString(buffer.take()).replace(/\n(?!$)/g, " "));
        await destination.flush();
      }
    },
  };
}

/** Its rating and its solving path, or else its code. The run must keep its boards, and rate them. */
export function stepsSink(destination: FlushedDestination): Sink {
  return {
    async take({ before, verdicts, boards, ratings, rules }) {
      for (const [index, verdict] of verdicts.entries()) {
        const [record, tenths] = [before + index + 1, ratings!.tenths[index]!];
        const steps = verdict === VALID && solvingPath(boardAt(boards!, index, rules.cellCount), tenths);
        destination.add(
          jsonLine(steps ? { record, rating: tenths / 10, steps } : { record, code: verdictCodes[verdict] }),
        );
        await destination.flush();
      }
    },
  };
}
