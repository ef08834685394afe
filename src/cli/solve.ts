// gridcheck solve
import { borrowEngine } from "../engine/index.js";
import { STANDARD_STREAM } from "../node/files.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { countsSink, solutionsSink } from "../sinks/solutions.js";
import { type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { statusSink, withOutputs } from "./outcome.js";

export function solveCommand({ paths, options, inputs }: Invocation<{ limit?: number }>): Promise<number> {
  const { limit } = options;
  return withOutputs(new Outputs(inputs, true), async (outputs, outcome) => {
    const output = outputs.open(options.output ?? STANDARD_STREAM);
    const printer = limit ? countsSink(output) : solutionsSink(output, borrowEngine(options));
    const sinks = [statusSink(outcome), printer, { take: () => output.flush() }];
    outcome.errors = (
      await runFiles(
        paths,
        { ...options, ...WITHOUT_SOLUTIONS, unique: !limit },
        { boards: limit ? undefined : "solved", mostSolutions: limit, sinks },
      )
    ).errors;
  });
}
