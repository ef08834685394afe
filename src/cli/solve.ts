// gridcheck solve
import { STANDARD_STREAM } from "../node/files.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { countsSink, solutionsSink } from "../output/sinks/solutions.js";
import { type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { statusSink, withOutputs } from "./outcome.js";

export function solveCommand({ paths, options, inputs }: Invocation<{ limit?: number }>): Promise<number> {
  const { limit } = options;
  return withOutputs(new Outputs(inputs, true), async (outputs, outcome) => {
    const output = outputs.open(options.output ?? STANDARD_STREAM);
    const sinks = [statusSink(outcome), (limit ? countsSink : solutionsSink)(output), { take: () => output.flush() }];
    outcome.errors = (
      await runFiles(
        paths,
        { ...options, ...WITHOUT_SOLUTIONS, unique: !limit },
        { boards: limit ? undefined : "solved", maxSolutions: limit, sinks },
      )
    ).errors;
  });
}
