// The options that commands share, by group. Their names and values are the library's.
import { readFileSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import { messageOf } from "../boards/errors.js";
import { variants } from "../boards/groups.js";
import type { Kind, Size } from "../boards/shape.js";
import { forms, starts } from "../boards/tour.js";
import { refuse } from "../boards/validate.js";
import type { CheckOptions } from "../check/task.js";
import { engineNames } from "../engine/engine.js";
import { attempt, STANDARD_STREAM } from "../node/files.js";
import type { FileOptions } from "../node/run-files.js";
import { layoutNames } from "../read/options.js";
import { formats } from "../show/formats.js";

function integer(text: string): number {
  if (!/^-?\d[\d_]*(?:e\d+)?$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text.replaceAll("_", ""));
}

function fraction(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("Give a number from 0 to 1.");
  return Number(text);
}

function rowsByColumns(text: string): [number, number] {
  const [, rows, columns] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (rows === undefined) throw new InvalidArgumentError("Give rows and columns, such as 2x3.");
  return [Number(rows), Number(columns)];
}

function size(text: string): Size {
  return /^\d+$/.test(text) ? Number(text) : rowsByColumns(text);
}

function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function flag(
  syntax: string,
  description: string,
  parse?: ((text: string, earlier: never) => unknown) | readonly string[],
): Option {
  const option = new Option(syntax, description);
  if (typeof parse === "function") return option.argParser(parse as (text: string, earlier: unknown) => unknown);
  return parse ? option.choices(parse) : option;
}

function group(title: string, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(`${title}:`));
}

const sizeFlag = (): Option => flag("--size <N|RxC>", "the board's side, or its rows and columns", size);
const engineFlag = (): Option => flag("--engine <name>", "wasm by default; ts is plain TypeScript", engineNames);
const tourNotation = (): Option[] => [
  flag("--form <form>", "a grid of steps, or a path of squares", forms),
  flag("--base <0|1>", "the number of the first step or square", integer),
];

export function readingFlags(kind: Kind): Option[] {
  const sudoku = [
    flag("--alphabet <chars>", "the symbols in order, such as 0123456789ABCDEF"),
    flag("--offset <N>", "subtract N from every numeric cell", integer),
    flag("--pad-zeros", "restore leading zeros that a spreadsheet dropped"),
  ];
  const solutions = [
    flag("--solution <name|N|none>", "a field that solves the board (repeatable)", repeated),
    flag("--solution-file <file>", "a file whose records solve the input's"),
  ];
  return group("Reading (detected unless given)", [
    flag("--layout <layout>", "how the input is laid out", layoutNames),
    sizeFlag(),
    flag("--field <name|N>", "the field that holds the board, counted from 1"),
    ...(kind === "sudoku" ? [...solutions, ...sudoku] : tourNotation()),
  ]);
}

export function ruleFlags(kind: Kind, withDemands: boolean): Option[] {
  if (kind === "tour") {
    return group("Rules", [
      flag("--start <square>", "where a tour may start; top-left by default", starts),
      flag("--closed", "the last square is a knight's move from the first"),
    ]);
  }
  const demands = [
    flag("--complete", "no blanks"),
    flag("--unique", "exactly one solution"),
    flag("--minimal", "one solution, and no clue to spare"),
  ];
  return group("Rules", [
    flag("--box <RxC>", "rows and columns of a box; by default the squarest", rowsByColumns),
    flag("--variant <list>", `any of ${variants.join(", ")}`, (text, earlier: string[] = []) => [
      ...earlier,
      ...text.split(",").map((name) => name.trim()),
    ]),
    flag("--regions <map>", "jigsaw regions in place of boxes, one character a cell"),
    flag("--groups <file>", "more duplicate-free groups: JSON arrays of cell indices"),
    ...(withDemands ? demands : []),
    flag("--max-guesses <N>", "where a search gives up; 1000000 by default", integer),
  ]);
}

export function dataSetFlags(): Option[] {
  return group("Data set", [
    flag("--distinct", "fail a board that occurred earlier"),
    flag("--against <file>", "fail a board that is also in this file (repeatable)", repeated),
    flag("--symmetry", "compare boards up to symmetry"),
  ]);
}

export function reportFlags(kind: Kind): Option[] {
  return group("Output (a file may be -, for standard output)", [
    flag("--json", "print only the summary, as JSON"),
    ...(kind === "sudoku" ? [flag("--stats", "add the spread of clue counts")] : []),
    flag("--report <file>", "write every finding, as JSON Lines"),
    flag("--html <file>", "write a report with the first failures drawn"),
    flag("--valid <file>", "write the valid records"),
    flag("--invalid <file>", "write the invalid and malformed records"),
    flag("--show <N>", "print the first N findings; 5 by default", integer),
    flag("-q, --quiet", "print nothing but errors"),
  ]);
}

export function runningFlags(): Option[] {
  const failFast = flag("--fail-fast", "stop at the first finding").conflicts(["valid", "invalid"]);
  return group("Running", [
    engineFlag(),
    flag("--threads <N>", "at most N threads; by default one a core", integer),
    failFast,
  ]);
}

const outputFlag = (): Option => flag("-o, --output <file>", "write here, not to standard output");

export function solveFlags(): Option[] {
  return group("Output", [outputFlag()]);
}

export function convertFlags(): Option[] {
  return [
    ...group("Output", [flag("--to <format>", "the format to write", formats).makeOptionMandatory(), outputFlag()]),
    ...group("Running", [engineFlag()]),
  ];
}

export function generateFlags(kind: Kind): Option[] {
  const sudoku = [
    flag("--clues <N>", "clues in each puzzle", integer),
    flag("--with-solution", "add each puzzle's solution"),
    engineFlag(),
  ];
  return [
    ...group("Generating", [
      flag("--count <N>", "how many", integer).makeOptionMandatory(),
      flag("--seed <S>", "the same seed gives the same boards", integer),
      sizeFlag(),
      flag("--corrupt <rate>", "plant a fault in this share of them, from 0 to 1", fraction),
      ...(kind === "sudoku" ? sudoku : tourNotation()),
    ]),
    ...group("Output", [
      flag("--to <format>", `the format to write; ${kind === "sudoku" ? "line" : "jsonl"} by default`, formats),
      outputFlag(),
    ]),
  ];
}

/** The two flags that differ from the library's options. */
export interface SharedFlags extends Omit<CheckOptions, "kind" | "variants" | "groups">, FileOptions {
  variant?: CheckOptions["variants"];
  groups?: string;
}

function readGroups(path: string): number[][] {
  const text = attempt("unreadable", `cannot read ${path}`, () => readFileSync(path, "utf8"));
  try {
    return JSON.parse(text.replace(/^\ufeff/, "")) as number[][];
  } catch (error) {
    return refuse(`${path} must hold the groups as JSON: ${messageOf(error)}`);
  }
}

export function optionsOf<Flags extends SharedFlags>(kind: Kind, flags: Flags): Omit<Flags, "groups"> & CheckOptions {
  return {
    ...flags,
    kind,
    variants: flags.variant,
    groups: flags.groups === undefined ? undefined : readGroups(flags.groups),
  };
}

export function pathsOrStandardInput(files: readonly string[]): readonly string[] {
  return files.length > 0 ? files : [STANDARD_STREAM];
}

/** Every file that a command reads, none of which it may write. */
export function inputsOf(paths: readonly string[], { against = [], solutionFile, groups }: SharedFlags): string[] {
  return [...paths, ...against, solutionFile, groups].filter((path) => path !== undefined);
}
