// gridcheck convert
import { refuse } from "../boards/validate.js";
import { kinds } from "../kinds/index.js";
import { STANDARD_STREAM } from "../node/files.js";
import { Output } from "../node/output.js";
import { Outputs } from "../node/outputs.js";
import { openScratchFile } from "../node/platform.js";
import { runFiles } from "../node/run-files.js";
import { NPY_HEADER_BYTES, npyHeader } from "../show/formats.js";
import { findingLine } from "../show/text.js";
import { ConversionSink } from "../sinks/conversion.js";
import { type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { standardError } from "./terminal.js";

interface NpyOutput {
  body: Output;
  finish(header: Uint8Array): Promise<void>;
}

/** A .npy header holds the count, which is known last. A file gets it written in afterwards, and a pipe has to wait. */
async function npyOutput(output: Output, outputs: Outputs): Promise<NpyOutput> {
  if (outputs.isFile(output)) {
    output.add(new Uint8Array(NPY_HEADER_BYTES));
    return { body: output, finish: (header) => (output.add(header), output.flush(0)) };
  }
  const descriptor = await openScratchFile();
  return {
    body: new Output("a temporary file", descriptor),
    finish: (header) => (output.add(header), output.copy(descriptor)),
  };
}

export function convertCommand({ paths, options, inputs }: Invocation): Promise<number> {
  const format = options.to ?? refuse("name the format to write with --to");
  return withOutputs(new Outputs(inputs, false), async (outputs, outcome) => {
    const output = outputs.open(options.output ?? STANDARD_STREAM);
    const npy = format === "npy" ? await npyOutput(output, outputs) : undefined;
    const body = npy?.body ?? output;
    const conversion = new ConversionSink(body, format, (finding) => {
      outcome.hasFindings = true;
      standardError.print(findingLine({ ...finding, message: `${finding.message}; not written` }, standardError.paint));
    });
    const sinks = [conversion, { take: () => body.flush() }];
    outcome.errors = (
      await runFiles(paths, { ...options, ...WITHOUT_SOLUTIONS, threads: 1 }, { boards: "read", sinks })
    ).errors;
    const { shape = { rows: 0, columns: 0 }, count } = conversion;
    if (outcome.errors.length === 0) await npy?.finish(npyHeader(kinds[options.kind], shape, count));
  });
}
