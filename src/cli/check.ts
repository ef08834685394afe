// gridcheck sudoku, gridcheck tour
import { refuse } from "../boards/validate.js";
import { VALID } from "../boards/verdicts.js";
import type { Failure } from "../run/results.js";
import { isStandardOutput, type Output, Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { jsonLine } from "../show/escape.js";
import { failureCard, FAILURES_DRAWN, reportDocument } from "../show/report.js";
import { showFailure, showSummary } from "../show/text.js";
import type { Invocation } from "./flags.js";
import { type Outcome, withOutputs } from "./outcome.js";
import { ProgressBar } from "./progress.js";
import { SplitFile } from "../sinks/split.js";
import { standardError, standardOutput } from "./terminal.js";

interface CheckFlags {
  json?: boolean;
  report?: string;
  html?: string;
  valid?: string;
  invalid?: string;
  show?: number;
  quiet?: boolean;
}

const FINDINGS_SHOWN = 5;

async function check(
  { paths, options: flags }: Invocation<CheckFlags>,
  outputs: Outputs,
  outcome: Outcome,
): Promise<void> {
  const { json, quiet, show = FINDINGS_SHOWN } = flags;
  const targets = [flags.report, flags.html, flags.valid, flags.invalid];
  const mostShown = json || quiet ? 0 : show;
  const [report, html, ...halves] = targets.map((path): Output | undefined =>
    path === undefined ? undefined : path === "" ? refuse("an output's name is empty") : outputs.open(path),
  );
  const splits = halves.flatMap((output, at) => (output ? [new SplitFile(output, at === 0)] : []));
  const terminal = targets.some(isStandardOutput) ? standardError : standardOutput;
  const bar = !quiet && standardError.isInteractive ? await ProgressBar.load() : undefined;
  const cards: string[] = [];
  let shown = 0;

  function onFailure(failure: Failure): void {
    report?.add(jsonLine(failure.finding));
    if (html && cards.length < FAILURES_DRAWN) cards.push(failureCard(failure));
    if (shown === mostShown) return;
    shown++;
    bar?.clear();
    terminal.print(showFailure(failure, terminal.paint));
  }

  const stats = flags.stats || (html !== undefined && flags.kind === "sudoku");
  const summary = await runFiles(
    paths,
    { ...flags, stats },
    {
      onFailure,
      mostFailures: report ? Infinity : Math.max(mostShown, html ? FAILURES_DRAWN : 0),
      needsRecords: splits.length > 0,
      onProgress: bar && ((progress) => bar.update(progress)),
      onBatch(batch, file) {
        outcome.hasFindings ||= batch.counts[VALID] !== batch.count;
        for (const half of splits) half.add(batch, file);
        return report || splits.length > 0 ? outputs.flush() : undefined;
      },
    },
  ).finally(() => bar?.clear());

  outcome.errors = summary.errors;
  html?.add(reportDocument(summary, cards));
  // A failed write must come before a summary that would say all is well.
  await outputs.flush();
  if (summary.errors.length > 0) {
    // The page tells of the errors itself. The findings are whole if the inputs that failed were never begun.
    const wereBegun = summary.errors.some(({ input }) => summary.inputs.some(({ name }) => name === input));
    await outputs.commit([html, summary.inputs.length > 0 && !wereBegun ? report : undefined]);
  }
  if (json) terminal.print(jsonLine(summary));
  else if (!quiet && summary.inputs.length > 0)
    terminal.print(showSummary(flags.stats ? summary : { ...summary, clues: undefined }, shown, terminal.paint));
}

export function checkCommand(invocation: Invocation<CheckFlags>): Promise<number> {
  const { unique, minimal, symmetry } = invocation.options;
  const outputs = new Outputs(invocation.inputs, Boolean(unique || minimal || symmetry));
  return withOutputs(outputs, (_, outcome) => check(invocation, outputs, outcome));
}
