// What `solve` prints: a line for each record.
import { isMalformed, VALID, verdictCodes } from "../boards/verdicts.js";
import type { Engine } from "../engine/engine.js";
import { stringBytes } from "../input/bytes.js";
import { kinds } from "../kinds/index.js";
import type { Sink } from "../run/results.js";
import { recordWriter } from "../show/formats.js";
import { forEachAlike } from "./alike.js";
import { ByteBuffer } from "./byte-buffer.js";
import type { Destination } from "./destination.js";

/** Its number of solutions, or its code if that is not known. The run must count them. */
export function countsSink(destination: Destination): Sink {
  return {
    take({ verdicts, solutionCounts }) {
      verdicts.forEach((verdict, index) => {
        const isKnown = !isMalformed(verdict) && verdictCodes[verdict] !== "undecided";
        destination.add(`${isKnown ? solutionCounts![index] : verdictCodes[verdict]}\n`);
      });
    },
  };
}

/** Its only solution, or else its code. The run must solve its boards, with another engine than this. */
export function solutionsSink(destination: Destination, engine: Engine): Sink {
  const buffer = new ByteBuffer();
  return {
    take({ input, rules: { kind, shape, cellCount }, verdicts, boards }) {
      const write = recordWriter(engine, "line", kinds[kind], shape, { alphabet: input.plan.notation.alphabet });
      forEachAlike(verdicts, (first, end) => {
        if (verdicts[first] === VALID) buffer.add(write(boards!.subarray(first * cellCount, end * cellCount)));
        else buffer.add(stringBytes(`${verdictCodes[verdicts[first]!]}\n`.repeat(end - first)));
      });
      destination.add(buffer.take());
    },
  };
}
