// The command's entry: its subcommands, their help, and the exit status.
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { GridcheckError, messageOf } from "../boards/errors.js";
import { boardKindNames, type KindName, kindNames } from "../boards/shape.js";
import { kinds } from "../kinds/index.js";
import type { Command as CommandName } from "../options/table.js";
import { checkCommand } from "./check.js";
import { convertCommand } from "./convert.js";
import { flagsFor, type Invocation, invocationOf } from "./flags.js";
import { generateCommand } from "./generate.js";
import { sniffCommand } from "./sniff.js";
import { solveCommand } from "./solve.js";
import { complain, EXIT, standardError, standardOutput } from "./terminal.js";

const EXAMPLES = [
  "gridcheck sudoku puzzles.csv",
  "gridcheck sudoku train.zip --unique --distinct --html report.html",
  "gridcheck sudoku test.txt --against train.txt --symmetry",
  "gridcheck sudoku inputs.npy --solution-file labels.npy --offset 1",
  "gridcheck tour tours.jsonl --start any --closed",
  "gridcheck tour paths.txt --form path --size 5x8 --json",
  "gridcheck table timetable.xlsx --key day,period,teacher --key day,period,room",
  "gridcheck table week.csv --each row",
  "gridcheck solve puzzles.txt",
  "gridcheck sniff sudoku part-0.csv > plan.json",
  "gridcheck sniff tour tours.txt --size 5x8",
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

const runners: Record<CommandName, (invocation: Invocation<never>) => Promise<number>> = {
  check: checkCommand,
  solve: solveCommand,
  convert: convertCommand,
  generate: generateCommand,
  sniff: sniffCommand,
};

function define(parent: Command, word: string, description: string, name: CommandName, kind: KindName): void {
  const words = parent.parent ? `${parent.name()} ${word}` : word;
  const command = withExamples(parent.command(word).description(description), words);
  if (name !== "generate") command.argument("[files...]", "files or folders; none, or -, means standard input");
  for (const flag of flagsFor(name, kind)) command.addOption(flag);
  command.action(async () => {
    status = await runners[name](invocationOf(kind, command.args, command.opts()));
  });
}

type Subcommand = [word: string, add: (program: Command) => void];

function checking(kind: KindName): Subcommand {
  return [kind, (program) => define(program, kind, `check ${kinds[kind].plural}`, "check", kind)];
}

function forEachKind(name: CommandName, description: string): Subcommand {
  const add = (program: Command): void => {
    const parent = withExamples(program.command(name).description(description), name);
    for (const kind of boardKindNames) define(parent, kind, `${name} ${kinds[kind].plural}`, name, kind);
  };
  return [name, add];
}

const subcommands = new Map<string, Subcommand[1]>([
  ...kindNames.map(checking),
  [
    "solve",
    (program) => define(program, "solve", "print each Sudoku's only solution, or else its code", "solve", "sudoku"),
  ],
  forEachKind("sniff", "print the plan by which a file would be read"),
  forEachKind("convert", "write boards in another format"),
  forEachKind("generate", "make random boards"),
]);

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
  // Defining them all takes longer than a small check, so the others are left out where the first word names one.
  const named = subcommands.get(process.argv[2] ?? "");
  for (const add of named ? [named] : subcommands.values()) add(program);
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
