// gridcheck solve
import type { SudokuRuleOptions } from "../core/sudoku.js";
import { borrowEngine } from "../engine/index.js";
import { STANDARD_STREAM } from "../node/files.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { findingLine } from "../output/show/text.js";
import type { FlushedDestination } from "../output/sinks/destination.js";
import { countsSink, type GaveUp, listsSink, solutionsSink, stepsSink } from "../output/sinks/solutions.js";
import type { Sink } from "../run/results.js";
import type { Task } from "../run/task.js";
import { type Flags, type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { type Outcome, statusSink, withOutputs } from "./outcome.js";
import { standardError } from "./terminal.js";

interface SolveFlags {
  limit?: number;
  list?: number;
  steps?: boolean;
}

/** What the run must do, and the sink that prints it. */
function workFor(
  options: Flags & SolveFlags,
  output: FlushedDestination,
  outcome: Outcome,
): [SudokuRuleOptions, Pick<Task, "boards" | "maxSolutions">, Sink] {
  const { limit, list, steps } = options;
  const gaveUp: GaveUp = (finding) => standardError.print(findingLine(finding, standardError.paint));
  if (steps) return [{ rate: true }, { boards: "read" }, stepsSink(output)];
  if (limit) return [{}, { maxSolutions: limit }, countsSink(output, gaveUp)];
  // The run's own engine holds the batch.
  if (list)
    return [
      {},
      { boards: "read" },
      listsSink(output, list, borrowEngine(options), gaveUp, () => (outcome.hasFindings = true)),
    ];
  return [{ unique: true }, { boards: "solved" }, solutionsSink(output)];
}

export function solveCommand({ paths, options, inputs }: Invocation<SolveFlags>): Promise<number> {
  return withOutputs(new Outputs(inputs, true), async (outputs, outcome) => {
    const output = outputs.open(options.output ?? STANDARD_STREAM);
    const [rules, task, sink] = workFor(options, output, outcome);
    const sinks = [statusSink(outcome), sink, { take: () => output.flush() }];
    outcome.errors = (await runFiles(paths, { ...options, ...WITHOUT_SOLUTIONS, ...rules }, { ...task, sinks })).errors;
  });
}
