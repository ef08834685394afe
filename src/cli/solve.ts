// gridcheck solve
import { areaOf, boardAt } from "../boards/shape.js";
import { VALID, verdictCodes } from "../boards/verdicts.js";
import { STANDARD_STREAM } from "../node/files.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { boardWriter } from "../show/formats.js";
import type { Invocation } from "./flags.js";
import { withOutputs } from "./outcome.js";

export function solveCommand({ paths, options: flags, inputs }: Invocation): Promise<number> {
  return withOutputs(new Outputs(inputs, true), async (outputs, outcome) => {
    const output = outputs.open(flags.output ?? STANDARD_STREAM);
    const { errors } = await runFiles(
      paths,
      { ...flags, unique: true, solution: "none", solutionFile: undefined },
      {
        solve: true,
        onBatch({ count, shape, verdicts, counts, solutions }, { notation }) {
          outcome.hasFindings ||= counts[VALID] !== count;
          const write = boardWriter("line", "sudoku", shape, { alphabet: notation.alphabet });
          verdicts.subarray(0, count).forEach((verdict, index) => {
            output.add(
              `${verdict === VALID ? write(boardAt(solutions!, index, areaOf(shape))) : verdictCodes[verdict]}\n`,
            );
          });
          return output.flush();
        },
      },
    );
    outcome.errors = errors;
  });
}
