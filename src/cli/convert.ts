// gridcheck convert
import { refuse } from "../core/validate.js";
import { borrowEngine } from "../engine/index.js";
import { STANDARD_STREAM } from "../node/files.js";
import { openScratchOutput } from "../node/output.js";
import { Outputs } from "../node/outputs.js";
import { runFiles } from "../node/run-files.js";
import { flagOf } from "../options/table.js";
import { boardFormats, formatsThat } from "../output/boards/formats.js";
import { findingLine } from "../output/show/text.js";
import { type Conversion, ConversionSink } from "../output/sinks/conversion.js";
import { puzzleOf } from "../puzzles/index.js";
import { formatAsked, type Invocation, WITHOUT_SOLUTIONS } from "./flags.js";
import { withOutputs } from "./outcome.js";
import { standardError } from "./terminal.js";

type ConvertFlags = Pick<Conversion, "withSolution" | "augment" | "seed">;

const FURTHER_RULES = ["variants", "regions", "groups", "cages", "rules"] as const;

export function convertCommand({ paths, options, inputs }: Invocation<ConvertFlags>): Promise<number> {
  const format = formatAsked(options, "csv") ?? refuse("name the format to write with --to");
  const { hasSolutions, hasColumns, isForPlay, needsOneSolution } = boardFormats[format];
  const kind = puzzleOf(options.kind)!;
  if (options.keep && !hasColumns) refuse(`${format} has no room for --keep: write ${formatsThat("hasColumns")}`);
  const rule = FURTHER_RULES.find((name) => options[name] !== undefined);
  if (rule && options.augment) refuse(`the copies of --augment would not keep ${flagOf(rule)}`);
  if (rule && !isForPlay) refuse(`${format} has no room for ${flagOf(rule)}: write ${formatsThat("isForPlay")}`);
  if (options.seed !== undefined && options.augment === undefined)
    refuse("--seed picks the symmetries of --augment, so it needs that");
  if (!kind.hasBlanks && options.solution)
    refuse("unfinished tours are not written, so name the whole ones with --field NAME, and leave out --solution");
  const readsSolutions = kind.hasBlanks && (options.withSolution ?? hasSolutions);
  return withOutputs(new Outputs(inputs, false), async (outputs, outcome) => {
    const destination = outputs.open(options.output ?? STANDARD_STREAM, [format]);
    const sink = new ConversionSink({
      ...options,
      format,
      // The run's own engine holds the batch.
      output: { destination, openScratch: openScratchOutput, engine: borrowEngine(options), kind },
      isBoxGiven: options.box !== undefined,
      leaveOut(finding) {
        outcome.hasFindings = true;
        standardError.print(
          findingLine({ ...finding, message: `${finding.message}; not written` }, standardError.paint),
        );
      },
    });
    const reading = {
      ...options,
      ...(readsSolutions ? { complete: false } : WITHOUT_SOLUTIONS),
      unique: needsOneSolution,
      findsSolutions: isForPlay,
      threads: 1,
    };
    outcome.errors = (await runFiles(paths, reading, { boards: "read", sinks: [sink] })).errors;
    if (outcome.errors.length === 0) await sink.finish();
  });
}
