// gridcheck generate
import type { BoardKindName } from "../core/shape.js";
import { borrowEngine } from "../engine/index.js";
import { type AnyGenerateOptions, GenerateJob } from "../generate/job.js";
import { chunksFor } from "../generate/threads.js";
import { STANDARD_STREAM } from "../node/files.js";
import { isStandardOutput, Outputs } from "../node/outputs.js";
import { WorkerPool } from "../node/pool.js";
import { boardArray, recordWriter } from "../output/show/formats.js";
import { ByteBuffer } from "../output/sinks/byte-buffer.js";
import { puzzleOf } from "../puzzles/index.js";
import { npyHeader } from "../read/npy/header.js";
import { formatAsked, type Invocation } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { ProgressBar } from "./progress.js";
import { standardError, standardOutput } from "./terminal.js";

export function generateCommand({
  options,
  paths,
  inputs,
}: Invocation<AnyGenerateOptions & { kind: BoardKindName }>): Promise<number> {
  const kind = puzzleOf(options.kind)!;
  const { count, base, form, withSolution, output: path = STANDARD_STREAM } = options;
  const format = formatAsked(options) ?? kind.usualFormat;
  const engine = borrowEngine(options);
  const job = new GenerateJob(options.kind, options, engine);
  const { shape } = job.rules;
  const write = recordWriter(engine, format, kind, shape, {
    base,
    isPath: form === "path",
    withSolution,
  });
  const buffer = new ByteBuffer();
  return withOutputs(new Outputs(inputs.slice(paths.length), true), async (outputs, outcome) => {
    outcome.mayStopEarly = true;
    const output = outputs.open(path, [format]);
    if (format === "npy") output.add(npyHeader(boardArray(kind, shape, withSolution ? 2 * count : count)));
    if (format === "line" && withSolution) output.add("puzzle,solution\n");
    const bar = standardError.isInteractive ? await ProgressBar.load() : undefined;
    const sharesScreen = isStandardOutput(path) && standardOutput.isInteractive;
    const pool = new WorkerPool(options.threads);
    try {
      for await (const chunk of chunksFor(job, engine, pool)) {
        try {
          for (const boards of job.take(chunk)) write(boards, buffer);
        } finally {
          output.add(buffer.take());
        }
        if (sharesScreen && chunk.count > 0) bar?.clear();
        await output.flush();
        bar?.show(job.made, job.made, count);
      }
    } finally {
      bar?.clear();
      pool.close();
    }
  });
}
