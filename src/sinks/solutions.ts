// A line for each record: its only solution, or else its code. The run must solve its boards.
import { boardAt } from "../boards/shape.js";
import { VALID, verdictCodes } from "../boards/verdicts.js";
import { kinds } from "../kinds/index.js";
import type { Sink } from "../run/results.js";
import { boardWriter } from "../show/formats.js";
import type { Destination } from "./destination.js";

export function solutionsSink(destination: Destination): Sink {
  return {
    take({ input, rules, verdicts, boards }) {
      const write = boardWriter("line", kinds[rules.kind], rules.shape, { alphabet: input.plan.notation.alphabet });
      verdicts.forEach((verdict, index) => {
        destination.add(
          `${verdict === VALID ? write(boardAt(boards!, index, rules.cellCount)) : verdictCodes[verdict]}\n`,
        );
      });
    },
  };
}
