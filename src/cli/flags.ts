// Flags from the options table, and back to options.
import { readFileSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import { messageOf } from "../core/errors.js";
import { fPuzzleIn } from "../core/f-puzzles.js";
import type { KindName } from "../core/shape.js";
import { refuse } from "../core/validate.js";
import type { Source } from "../io/source.js";
import { attempt, STANDARD_STREAM } from "../node/files.js";
import type { FileOptions } from "../node/run-files.js";
import { type Command, flagGroups, flagOf, type OptionRow, optionRows, parseOption, suits } from "../options/table.js";
import type { CheckOptions, FormatName } from "../options/types.js";
import { jsonFile } from "../options/values.js";
import { boardFormats } from "../output/boards/formats.js";
import { endingOf } from "../output/sinks/names.js";
import type { PlanOptions } from "../run/task.js";

export interface Flags extends CheckOptions, PlanOptions, FileOptions {
  to?: FormatName;
  output?: string;
}

/** An output that is named for one of these formats has it. */
export function formatAsked({ kind, to, output = "" }: Flags, ...others: FormatName[]): FormatName | undefined {
  const format =
    to ?? [...others, ...(["npy", "npz", "parquet", "html"] as const)].find((name) => name === endingOf(output));
  return format && kind !== "sudoku" && boardFormats[format].isForPlay
    ? refuse(`${format} is a format for Sudoku`)
    : format;
}

/** For the commands that use one board a record. */
export const WITHOUT_SOLUTIONS = {
  solution: "none",
  solutionFile: undefined,
  join: undefined,
  complete: false,
} as const;

/** What a subcommand is run with. */
export interface Invocation<Own = unknown> {
  paths: readonly string[];
  options: Flags & Own;
  /** Every file that it reads, none of which it may write. */
  inputs: string[];
  /** The source at the first path, where that has been looked at already. */
  first?: Source;
  isKindGuessed?: boolean;
}

function toFlag(name: string, { type, help, isRequired = false, conflicts = [] }: OptionRow): Option {
  const syntax = type ? `${flagOf(name)} <${type.syntax}>` : flagOf(name);
  const flag = new Option(syntax, type?.repeats ? `${help} (repeatable)` : help);
  flag.attributeName = () => name;
  flag.makeOptionMandatory(isRequired).conflicts([...conflicts]);
  if (!type) return flag;
  if (type.choices) flag.choices(type.choices);
  if (type.choices && !type.repeats) return flag;
  return flag.argParser((text, earlier: unknown = []) => {
    try {
      const value = parseOption(name, text);
      return type.repeats ? [earlier, value].flat() : value;
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  });
}

export function flagsFor(command: Command, kinds: readonly KindName[]): Option[] {
  return Object.entries(flagGroups).flatMap(([title, rows]) =>
    Object.entries(rows)
      .filter(([, row]) => row.takers.includes(command) && kinds.some((kind) => suits(row, kind)))
      .map(([name, row]) => toFlag(name, row).helpGroup(`${title}:`)),
  );
}

function readJson(name: string, path: string): unknown {
  const bytes = attempt("unreadable", `cannot read ${path}`, () => readFileSync(path));
  const text = new TextDecoder().decode(bytes);
  try {
    return name === "rules" && fPuzzleIn(text) ? text : JSON.parse(text);
  } catch (error) {
    return refuse(`${path} must hold the ${name} as JSON: ${messageOf(error)}`);
  }
}

export function invocationOf<Own>(kind: KindName, files: string[], flags: Record<string, unknown>): Invocation<Own> {
  const paths = files.length > 0 ? files : [STANDARD_STREAM];
  const jsonFiles = Object.entries(flags).filter(([name]) => optionRows.get(name)?.type === jsonFile) as [
    string,
    string,
  ][];
  const loaded = Object.fromEntries(jsonFiles.map(([name, path]) => [name, readJson(name, path)]));
  const options = { ...flags, ...loaded, kind } as Flags & Own;
  const others = [
    options.against ?? [],
    options.solutionFile ?? [],
    options.referenceFile ?? [],
    jsonFiles.map(([, path]) => path),
  ];
  return { paths, options, inputs: [...paths, ...others.flat()] };
}
