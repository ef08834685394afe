// gridcheck check, gridcheck sudoku, gridcheck tour, gridcheck table
import { boardKindNames } from "../core/shape.js";
import { searches } from "../core/sudoku.js";
import { refuse } from "../core/validate.js";
import type { Output } from "../node/output.js";
import { isStandardOutput, Outputs } from "../node/outputs.js";
import { nodePlatform } from "../node/platform.js";
import { runFiles } from "../node/run-files.js";
import { sourceAt } from "../node/sources.js";
import { optionRows, suits } from "../options/table.js";
import { jsonLine } from "../output/show/escape.js";
import { showFailure, showSummary } from "../output/show/text.js";
import type { FileSink } from "../output/sinks/destination.js";
import { FindingsSink } from "../output/sinks/findings.js";
import { HtmlSink } from "../output/sinks/html.js";
import { RESULT_FORMATS, resultsFile } from "../output/sinks/results/file.js";
import { SPLIT_FORMATS, splitSink } from "../output/sinks/split.js";
import { withKind } from "../run/sniff.js";
import type { Invocation } from "./flags.js";
import { type Outcome, statusSink, withOutputs } from "./outcome.js";
import { ProgressBar } from "./progress.js";
import { standardError, standardOutput } from "./terminal.js";

interface CheckFlags {
  json?: boolean;
  report?: string;
  results?: string;
  html?: string;
  valid?: string;
  invalid?: string;
  show?: number;
  quiet?: boolean;
}

const FINDINGS_SHOWN = 5;

async function check(
  { paths, options, first, isKindGuessed }: Invocation<CheckFlags>,
  outputs: Outputs,
  outcome: Outcome,
): Promise<void> {
  const { json, quiet, show = FINDINGS_SHOWN } = options;
  if (options.keep && options.results === undefined) refuse("--keep adds fields to the results, so it needs --results");
  const targets = [options.report, options.results, options.html, options.valid, options.invalid];
  const open = (path: string | undefined, formats?: readonly string[]): Output | undefined =>
    path === undefined ? undefined : outputs.open(path, formats);
  const [report, results, html] = [open(options.report), open(options.results, RESULT_FORMATS), open(options.html)];
  const [valid, invalid] = [open(options.valid, SPLIT_FORMATS), open(options.invalid, SPLIT_FORMATS)];
  const terminal = targets.some(isStandardOutput) ? standardError : standardOutput;
  const bar = !quiet && standardError.isInteractive ? await ProgressBar.load() : undefined;
  const shown = new FindingsSink(
    (failure) => {
      bar?.clear();
      terminal.print(showFailure(failure, terminal.paint));
    },
    json || quiet ? 0 : show,
  );
  const page = html && new HtmlSink();
  const files: FileSink[] = [
    report && new FindingsSink(({ finding }) => report.add(jsonLine(finding))),
    results && (await resultsFile(options.results!, results, options)),
    valid && (await splitSink(options.valid!, valid, "valid")),
    invalid && (await splitSink(options.invalid!, invalid, "invalid")),
  ].filter((sink) => sink !== undefined);
  const sinks = [
    statusSink(outcome),
    shown,
    page,
    ...files,
    files.length > 0 ? { take: () => outputs.flush() } : undefined,
    bar,
  ].filter((sink) => sink !== undefined);

  const summary = await runFiles(paths, options, { sinks, isKindGuessed }, first).finally(() => bar?.clear());
  outcome.errors = summary.errors;
  if (summary.errors.length === 0) for (const sink of files) await sink.finish?.();
  html?.add(page!.document(summary));
  // A failed write must come before a summary that would say all is well.
  await outputs.flush();
  if (summary.errors.length > 0) {
    // The page tells of the errors itself. The findings are whole if the inputs that failed were never begun.
    const begun = new Set(summary.inputs.map(({ name }) => name));
    const wereBegun = summary.errors.some(({ input }) => begun.has(input));
    await outputs.commit([html, summary.inputs.length > 0 && !wereBegun ? report : undefined]);
  }
  if (json) terminal.print(jsonLine(summary));
  else if (!quiet && summary.inputs.length > 0)
    terminal.print(
      showSummary(options.stats ? summary : { ...summary, clues: undefined }, shown.count, terminal.paint),
    );
}

export function checkCommand(invocation: Invocation<CheckFlags>): Promise<number> {
  const { inputs, options } = invocation;
  const outputs = new Outputs(inputs, searches(options) || options.symmetry === true);
  return withOutputs(outputs, (_, outcome) => check(invocation, outputs, outcome));
}

/** For whichever kind of board the first input holds. A flag that suits only one kind settles it. */
export async function checkAnyCommand(invocation: Invocation<CheckFlags>): Promise<number> {
  const { options: given, paths } = invocation;
  const rows = Object.keys(given).flatMap((name) => optionRows.get(name) ?? []);
  const kinds = boardKindNames.filter((kind) => rows.every((row) => suits(row, kind)));
  if (kinds.length === 0) refuse("some of these options are for Sudoku and others for tours");
  const choices = kinds.map((kind) => ({ ...given, kind }));
  const { options, source } = await withKind(sourceAt(paths[0]!), choices, { platform: nodePlatform });
  return checkCommand({ ...invocation, options, first: source, isKindGuessed: kinds.length > 1 });
}
