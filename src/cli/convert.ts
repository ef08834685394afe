// gridcheck convert
import { refuse } from "../core/validate.js";
import { STANDARD_STREAM } from "../node/files.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { boardArray } from "../output/show/formats.js";
import { findingLine } from "../output/show/text.js";
import { ConversionSink } from "../output/sinks/conversion.js";
import { NpyOutput } from "../output/sinks/npy-output.js";
import { puzzleOf } from "../puzzles/index.js";
import { formatAsked, type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { standardError } from "./terminal.js";

export function convertCommand({ paths, options, inputs }: Invocation): Promise<number> {
  const format = formatAsked(options) ?? refuse("name the format to write with --to");
  return withOutputs(new Outputs(inputs, false), async (outputs, outcome) => {
    const output = outputs.open(options.output ?? STANDARD_STREAM, [format]);
    const npy = format === "npy" ? new NpyOutput(output) : undefined;
    const conversion = new ConversionSink(npy ?? output, format, (finding) => {
      outcome.hasFindings = true;
      standardError.print(findingLine({ ...finding, message: `${finding.message}; not written` }, standardError.paint));
    });
    const sinks = [conversion, { take: () => output.flush() }];
    outcome.errors = (
      await runFiles(paths, { ...options, ...WITHOUT_SOLUTIONS, threads: 1 }, { boards: "read", sinks })
    ).errors;
    const { shape = { rows: 0, columns: 0 }, count } = conversion;
    if (outcome.errors.length === 0) await npy?.finish(boardArray(puzzleOf(options.kind)!, shape, count));
  });
}
