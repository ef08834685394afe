// The command's entry: its subcommands, their help, and the exit status.
import { Command, CommanderError, type Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { GridcheckError, messageOf } from "../boards/errors.js";
import { type Kind, kinds } from "../boards/shape.js";
import { checkCommand, type CheckFlags } from "./check.js";
import { convertCommand, type ConvertFlags } from "./convert.js";
import {
  convertFlags,
  dataSetFlags,
  generateFlags,
  pathsOrStandardInput,
  readingFlags,
  reportFlags,
  ruleFlags,
  runningFlags,
  solveFlags,
} from "./flags.js";
import { generateCommand, type GenerateFlags } from "./generate.js";
import { solveCommand, type SolveFlags } from "./solve.js";
import { complain, EXIT, standardError, standardOutput } from "./terminal.js";

const EXAMPLES = [
  "gridcheck sudoku puzzles.csv",
  "gridcheck sudoku train.zip --unique --distinct --html report.html",
  "gridcheck sudoku test.txt --against train.txt --symmetry",
  "gridcheck sudoku inputs.npy --solution-file labels.npy --offset 1",
  "gridcheck tour tours.jsonl --start any --closed",
  "gridcheck tour paths.txt --form path --size 5x8 --json",
  "gridcheck solve puzzles.txt",
  "gridcheck convert sudoku puzzles.csv --to npy -o puzzles.npy",
  "gridcheck convert tour moves.parquet --to grid",
  "gridcheck generate sudoku --count 1000 --seed 1 --unique --clues 28",
  "gridcheck generate tour --count 10 --size 6x8 --closed --to grid",
];

const STATUS_HELP = "Exit status: 0 every record is valid, 1 some record is not, 2 the job could not be done.";

function withExamples(command: Command, words: string): Command {
  const examples = EXAMPLES.filter((example) => example.startsWith(`gridcheck ${words}`));
  return command.addHelpText(
    "after",
    `\nExamples:\n${examples.map((example) => `  ${example}\n`).join("")}\n${STATUS_HELP}`,
  );
}

let status: number = EXIT.valid;

function define<Flags>(
  parent: Command,
  name: string,
  description: string,
  options: Option[],
  run: (paths: readonly string[], flags: Flags) => Promise<number>,
): void {
  const command = withExamples(
    parent.command(name).description(description),
    parent.parent ? `${parent.name()} ${name}` : name,
  );
  if (parent.name() !== "generate") command.argument("[files...]", "none, or -, means standard input");
  for (const option of options) command.addOption(option);
  command.action(async () => {
    status = await run(pathsOrStandardInput(command.args), command.opts() as Flags);
  });
}

function buildProgram(): Command {
  const program = new Command("gridcheck")
    .description("Checks files of Sudoku boards and knight's tours, and says which record is wrong, where and why.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => standardOutput.print(text),
      writeErr: (text) => standardError.print(text),
      outputError: (text) =>
        complain(
          text
            .trim()
            .replace(/^error: /, "")
            .replaceAll("\n", " "),
        ),
    });
  const nouns: Record<Kind, string> = { sudoku: "Sudoku boards", tour: "knight's tours" };
  for (const kind of kinds) {
    const options = [
      ...readingFlags(kind),
      ...ruleFlags(kind, true),
      ...dataSetFlags(),
      ...reportFlags(kind),
      ...runningFlags(),
    ];
    const description = `check ${nouns[kind]}${kind === "sudoku" ? ", or puzzle/solution pairs" : ""}`;
    define<CheckFlags>(program, kind, description, options, (paths, flags) => checkCommand(kind, paths, flags));
  }
  const solveOptions = [...readingFlags("sudoku"), ...ruleFlags("sudoku", false), ...solveFlags(), ...runningFlags()];
  define<SolveFlags>(
    program,
    "solve",
    "print each Sudoku's only solution, or else its code",
    solveOptions,
    solveCommand,
  );

  const convert = withExamples(program.command("convert").description("write boards in another format"), "convert");
  const generate = withExamples(program.command("generate").description("make random boards"), "generate");
  for (const kind of kinds) {
    define<ConvertFlags>(
      convert,
      kind,
      `convert ${nouns[kind]}`,
      [...readingFlags(kind), ...convertFlags()],
      (paths, flags) => convertCommand(kind, paths, flags),
    );
    define<GenerateFlags>(
      generate,
      kind,
      `generate ${nouns[kind]}`,
      [...generateFlags(kind), ...ruleFlags(kind, true)],
      (_, flags) => generateCommand(kind, flags),
    );
  }
  return withExamples(program, "");
}

function statusAfter(error: unknown): number {
  // commander has printed its message, but its status for a usage error, 1, would here mean invalid boards.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.valid : EXIT.failed;
  complain(error instanceof GridcheckError ? error.message : `internal error: ${messageOf(error)}`);
  return EXIT.failed;
}

/** Long enough for V8's background compiling to finish. */
const EXIT_GRACE_MS = 100;

/**
 * Everything is written by now. `process.exit` can deadlock with a background compiler that is waiting for a garbage
 * collection, so it is kept for when something holds on, such as a producer still attached to the input.
 */
function finish(code: number): void {
  process.exitCode = code;
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}

// Work that was abandoned may still fail after the end, which changes nothing.
process.on("uncaughtException", (error) => process.exit(process.exitCode ?? statusAfter(error)));

buildProgram()
  .parseAsync()
  .then(() => status, statusAfter)
  .then(finish, () => finish(EXIT.failed));
