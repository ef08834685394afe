// A run with its summary, which every front asks for.
import type { CheckOptions } from "../options/types.js";
import { GroupsSink } from "../output/sinks/groups.js";
import { HintsSink } from "../output/sinks/hints.js";
import { SummarySink } from "../output/sinks/summary.js";
import { puzzleOf } from "../puzzles/index.js";
import { run, type RunSetup } from "../run/run.js";
import type { Summary } from "../run/summary.js";
import type { PlanOptions } from "../run/task.js";

export async function check(options: CheckOptions & PlanOptions, setup: RunSetup): Promise<Summary> {
  const [summary, hints] = [new SummarySink(), new HintsSink()];
  const groups = options.by === undefined ? undefined : new GroupsSink(options.by);
  const stats =
    options.stats || (setup.sinks.some(({ readsClues }) => readsClues) && puzzleOf(options.kind)?.hasBlanks);
  const report = await run(
    { ...options, stats },
    {
      ...setup,
      sinks: [summary, ...(puzzleOf(options.kind) ? [hints] : []), ...(groups ? [groups] : []), ...setup.sinks],
    },
  );
  return summary.summarize(report, hints.list(), groups?.summarize(report.task));
}
