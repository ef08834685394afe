// gridcheck convert
import { sameShape, type Shape, shapeName } from "../boards/shape.js";
import { refuse } from "../boards/validate.js";
import { readableBoards } from "../sinks/conversion.js";
import type { RecordFinding } from "../run/summary.js";
import { resolveOptions } from "../run/task.js";
import { walk } from "../run/walk.js";
import { borrowEngine } from "../engine/index.js";
import { sourceAt, STANDARD_STREAM } from "../node/files.js";
import { Output, Outputs } from "../node/outputs.js";
import { nodePlatform, openScratchFile } from "../node/platform.js";
import { NPY_HEADER_BYTES, npyHeader, type RecordWriter, recordWriter } from "../show/formats.js";
import { findingLine } from "../show/text.js";
import type { Invocation } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { standardError } from "./terminal.js";

interface Destination {
  body: Output;
  finish(header: Uint8Array): Promise<void>;
}

/** A .npy header holds the count, which is known last. A file gets it written in afterwards, and a pipe has to wait. */
async function npyDestination(output: Output, outputs: Outputs): Promise<Destination> {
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

export function convertCommand({ paths, options: flags, inputs }: Invocation): Promise<number> {
  const { kind, to: format = refuse("name the format to write with --to") } = flags;
  const { task, request } = resolveOptions(flags, false);
  const engine = borrowEngine(flags);
  return withOutputs(new Outputs(inputs, false), async (outputs, outcome) => {
    const output = outputs.open(flags.output ?? STANDARD_STREAM);
    const npy = format === "npy" ? await npyDestination(output, outputs) : undefined;
    const body = npy?.body ?? output;
    const leaveOut = (finding: RecordFinding): void => {
      outcome.hasFindings = true;
      standardError.print(findingLine({ ...finding, message: `${finding.message}; not written` }, standardError.paint));
    };
    let firstShape: Shape | undefined;
    let count = 0;

    for (const source of paths.map(sourceAt)) {
      const events = walk(source, { ...request, solution: "none" }, { platform: nodePlatform }, (file) => ({
        file,
        batches: readableBoards(file, task, engine),
      }));
      for await (const event of events) {
        if ("error" in event) outcome.errors.push({ input: event.name, message: event.error.message });
        // A batch holds one shape.
        let write: RecordWriter | undefined;
        for (const record of "batch" in event ? event.batch : []) {
          if ("finding" in record) {
            leaveOut(record.finding);
          } else if (npy && !sameShape((firstShape ??= record.shape), record.shape)) {
            const message = `a ${shapeName(record.shape)} board does not fit an array of ${shapeName(firstShape)}`;
            leaveOut({ ...record.origin(), code: "wrong-length", message, cells: [] });
          } else {
            body.add((write ??= recordWriter(format, kind, record.shape))([record.board]));
            count++;
          }
        }
        await body.flush();
      }
    }
    if (outcome.errors.length === 0) await npy?.finish(npyHeader(kind, firstShape ?? { rows: 0, columns: 0 }, count));
  });
}
