// The command's entry: its subcommands, their help, and the exit status.
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { GridcheckError, messageOf } from "../core/errors.js";
import { boardKindNames, type KindName, kindNames } from "../core/shape.js";
import type { Command as CommandName } from "../options/table.js";
import { checkers } from "../run/checkers.js";
import { checkAnyCommand, checkCommand } from "./check.js";
import { convertCommand } from "./convert.js";
import { flagsFor, type Invocation, invocationOf } from "./flags.js";
import { generateCommand } from "./generate.js";
import { addFlags, introduce } from "./help.js";
import { sniffCommand } from "./sniff.js";
import { solveCommand } from "./solve.js";
import { complain, EXIT, standardError, standardOutput } from "./terminal.js";

let status: number = EXIT.valid;

const runners: Record<CommandName, (invocation: Invocation<never>) => Promise<number>> = {
  check: checkCommand,
  solve: solveCommand,
  convert: convertCommand,
  generate: generateCommand,
  sniff: sniffCommand,
};

function define(parent: Command, word: string, description: string, name: CommandName, ...kinds: KindName[]): void {
  const words = parent.parent ? `${parent.name()} ${word}` : word;
  const command = parent.command(word);
  if (name !== "generate")
    command.argument("[files...]").usage(`[options] ${name === "sniff" ? "[file]" : "[files...]"}`);
  introduce(command, description, words);
  addFlags(command, flagsFor(name, kinds));
  command.action(async () => {
    const runner = kinds.length > 1 ? checkAnyCommand : runners[name];
    status = await runner(invocationOf<never>(kinds[0]!, command.args, command.opts()));
  });
}

type Subcommand = [word: string, add: (program: Command) => void];

function checking(kind: KindName): Subcommand {
  return [kind, (program) => define(program, kind, `check ${checkers[kind].plural}`, "check", kind)];
}

function forEachKind(name: CommandName, description: string): Subcommand {
  const add = (program: Command): void => {
    const parent = introduce(program.command(name), description, name);
    for (const kind of boardKindNames) define(parent, kind, `${name} ${checkers[kind].plural}`, name, kind);
  };
  return [name, add];
}

const subcommands = new Map<string, Subcommand[1]>([
  [
    "check",
    (program) => define(program, "check", "check whichever kind of board the input holds", "check", ...boardKindNames),
  ],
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
    .version(manifest.version, undefined, "print the version")
    .helpOption("-h, --help", "print help; after a command, its options")
    .configureHelp({ subcommandTerm: (command) => command.name() })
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
  return introduce(program, "says which Sudoku, knight's tour or table row is wrong, where and why", "");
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
