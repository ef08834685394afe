// gridcheck generate
import { type BoardKindName, joinCells } from "../core/shape.js";
import { refuse } from "../core/validate.js";
import { borrowEngine } from "../engine/index.js";
import { type AnyGenerateOptions, GenerateJob, type Made } from "../generate/job.js";
import { chunksFor } from "../generate/threads.js";
import { STANDARD_STREAM } from "../node/files.js";
import { openScratchOutput } from "../node/output.js";
import { isStandardOutput, Outputs } from "../node/outputs.js";
import { WorkerPool } from "../node/pool.js";
import { boardFormats, formatsThat } from "../output/boards/formats.js";
import { puzzleOf } from "../puzzles/index.js";
import { type Flags, formatAsked, type Invocation } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { ProgressBar } from "./progress.js";
import { standardError, standardOutput } from "./terminal.js";

type GenerateFlags = Flags & AnyGenerateOptions & { kind: BoardKindName };

/** Puzzles that people will solve have one solution each, and none comes twice. Faults that are asked for rule that out. */
function forPlay(options: GenerateFlags): GenerateFlags {
  return { ...options, withSolution: true, ...(!options.corrupt && { unique: true, distinct: true }) };
}

export function generateCommand({ options: given, paths, inputs }: Invocation<GenerateFlags>): Promise<number> {
  const kind = puzzleOf(given.kind)!;
  const format = formatAsked(given) ?? (given.make ? "pack" : kind.usualFormat);
  const { isForPlay, needsOneSolution } = boardFormats[format];
  if (given.make && !isForPlay)
    refuse(`${format} has no room for the rules that --make gives: write ${formatsThat("isForPlay")}`);
  if (given.corrupt && needsOneSolution)
    refuse(`${format} is for puzzles with one solution, which --corrupt would spoil`);
  const options = isForPlay ? forPlay(given) : given;
  const { count, base, form, withSolution = false, output: path = STANDARD_STREAM } = options;
  const engine = borrowEngine(options);
  const job = new GenerateJob(options.kind, options, engine);
  const { rules } = job;
  return withOutputs(new Outputs(inputs.slice(paths.length), true), async (outputs, outcome) => {
    outcome.mayStopEarly = true;
    const output = outputs.open(path, [format]);
    const writing = {
      engine,
      kind,
      withSolution,
      base,
      areUnique: options.unique && !options.corrupt,
      isPath: form === "path",
      count,
    };
    const writer = await boardFormats[format].open({ ...writing, destination: output, openScratch: openScratchOutput });
    const bar = standardError.isInteractive ? await ProgressBar.load() : undefined;
    const sharesScreen = isStandardOutput(path) && standardOutput.isInteractive;
    const pool = new WorkerPool(options.threads);
    try {
      for await (const chunk of chunksFor(job, engine, pool)) {
        const taken: Made[] = [];
        try {
          for (const made of job.take(chunk)) taken.push(made);
        } finally {
          const [cells, ownRules] = [taken.map(({ boards }) => boards), taken.flatMap((made) => made.ownRules)];
          if (taken.length > 0)
            await writer.write({ shape: rules.shape, cells: joinCells(cells), kept: [], rules, ownRules });
        }
        if (sharesScreen && chunk.count > 0) bar?.clear();
        await output.flush();
        bar?.show(job.made, job.made, count);
      }
    } finally {
      bar?.clear();
      pool.close();
    }
    await writer.finish?.();
  });
}
