// Every option, once. The command's flags, the page's controls and the library's checks are made from this table.
import { levelNames } from "../core/difficulty.js";
import { patternNames } from "../core/patterns.js";
import { type KindName, kindNames } from "../core/shape.js";
import { variants } from "../core/sudoku.js";
import { lineNames } from "../core/table.js";
import { forms, starts } from "../core/tour.js";
import { engineNames } from "../engine/engine.js";
import { designNames, formatNames, layoutNames, MAX_THREADS } from "./types.js";
import * as values from "./values.js";

export type Command = "check" | "solve" | "convert" | "generate" | "sniff";

/** The library's functions: those on one board, on packed boards, and so on. */
export type Call = "board" | "packed" | "groups" | "generator" | "stream" | "files" | "sniff";

export interface OptionRow {
  /** Absent for a switch. */
  type?: values.ValueType;
  takers: readonly (Command | Call)[];
  /** What it suits, if not every kind. */
  kind?: KindName | "boards";
  help?: string;
  /** Its name on the page, which has a control for each option with one. */
  label?: string;
  /** The flag, where that is not the name in dashes. */
  flag?: string;
  isRequired?: boolean;
  /** Options that it does not combine with. */
  conflicts?: readonly string[];
}

const RUNS = ["check", "stream", "files"] as const;
const READERS = [...RUNS, "solve", "convert", "sniff"] as const;
const GENERATORS = ["generate", "generator"] as const;
const JUDGES = [...RUNS, ...GENERATORS, "board", "packed"] as const;
const SEARCHERS = [...JUDGES, "solve", "convert"] as const;
const CALLS = ["board", "packed", "groups", "generator", "stream", "files", "sniff"] as const;

const MAX_COPIES = 1_000_000;

// prettier-ignore
const generating = {
  count: { type: values.integer("N", 1), takers: GENERATORS, isRequired: true, help: "how many" },
  augment: { type: values.integer("K", 0, MAX_COPIES), takers: ["convert"], help: "after each record, K copies of it under random symmetries" },
  seed: { type: values.integer("S"), takers: [...GENERATORS, "convert"], help: "the same seed gives the same boards" },
  corrupt: { type: values.share, takers: GENERATORS, help: "plant a fault in this share of them, from 0 to 1" },
  clues: { type: values.integer(), takers: GENERATORS, kind: "sudoku", help: "clues in each puzzle" },
  make: { type: values.choice("kind", designNames), takers: ["generate"], kind: "sudoku", help: "give each puzzle rules of its own, and one solution" },
  withSolution: { takers: [...GENERATORS, "convert"], kind: "sudoku", help: "add each puzzle's solution" },
} as const;

// prettier-ignore
const reading = {
  layout: { type: values.choice("layout", layoutNames), takers: READERS, kind: "boards", label: "Layout", help: "how the input is laid out" },
  field: { type: values.field, takers: READERS, kind: "boards", label: "Board field", help: "the board's field: a name, or a number from 1" },
  solution: { type: values.repeatable({ ...values.field, syntax: "name|N|none" }), takers: READERS, kind: "boards", label: "Solution fields", help: "a field that solves the board, or continues the tour" },
  solutionFile: { type: values.repeatable(values.file), takers: ["check", "files", "solve", "convert"], kind: "sudoku", help: "a file whose records solve the input's" },
  reference: { type: values.field, takers: [...RUNS, "sniff"], kind: "sudoku", conflicts: ["referenceFile"], label: "Reference field", help: "the known solution, to score the others against" },
  referenceFile: { type: values.file, takers: ["check", "files"], kind: "sudoku", help: "the same from a file" },
  join: { type: values.field, takers: ["check", "files", "convert"], kind: "sudoku", help: "pair those files' records by this field, not by position" },
  samples: { takers: [...RUNS, "sniff"], kind: "boards", label: "Several answers a puzzle", help: "a puzzle has several answers: a list, or under --join rows that repeat its id" },
  regionsField: { type: values.field, takers: READERS, kind: "sudoku", label: "Jigsaw field", help: "the field with each record's jigsaw map" },
  cagesField: { type: values.field, takers: READERS, kind: "sudoku", label: "Cages field", help: "the field with each record's killer cages" },
  alternate: { takers: READERS, kind: "sudoku", label: "Pair each two boards", help: "each two boards are a puzzle and its solution" },
  extract: { takers: READERS, kind: "boards", label: "Take boards out of prose", help: "take the boards out of prose or chat messages" },
  ignore: { type: values.repeatable(values.field), takers: READERS, label: "Ignore", help: "pass over this field, file or sheet, whatever it holds" },
  plan: { type: values.jsonFile, takers: READERS, kind: "boards", help: "read by a plan that sniff wrote, with no detection" },
  alphabet: { type: values.alphabet, takers: [...READERS, "board"], kind: "sudoku", label: "Alphabet", help: "the symbols in order, such as 0123456789ABCDEF" },
  blank: { type: values.blank, takers: [...READERS, "board"], kind: "sudoku", label: "Blank", help: "a character that marks an empty cell" },
  offset: { type: values.integer("N", -1e6, 1e6), takers: [...READERS, "board"], kind: "sudoku", label: "Offset", help: "subtract N from every numeric cell" },
  padZeros: { takers: [...READERS, "board"], kind: "sudoku", label: "Restore leading zeros", help: "restore leading zeros that a spreadsheet dropped" },
} as const;

// prettier-ignore
const boards = {
  size: { type: values.size, takers: [...READERS, ...JUDGES], kind: "boards", label: "Size", help: "a side, rows x columns, or any for mixed sizes" },
  form: { type: values.choice("form", forms), takers: [...READERS, ...JUDGES], kind: "tour", label: "Stored as", help: "a grid of steps, or a path of squares" },
  base: { type: values.integer("0|1", 0, 1), takers: [...READERS, ...JUDGES], kind: "tour", label: "Counted from", help: "the number of the first step or square" },
  partial: { takers: [...RUNS, "sniff", "board", "packed"], kind: "tour", label: "Unfinished", help: "a tour may stop early; -1 marks a square not visited" },
} as const;

// prettier-ignore
const rules = {
  box: { type: values.box, takers: SEARCHERS, kind: "sudoku", label: "Box", help: "rows and columns of a box; by default the squarest" },
  variants: { type: values.commaList(variants), flag: "--variant", takers: SEARCHERS, kind: "sudoku", label: "Variants", help: "other rules" },
  regions: { type: { syntax: "map" }, takers: SEARCHERS, kind: "sudoku", label: "Jigsaw map", help: "jigsaw regions in place of boxes, one character a cell" },
  groups: { type: values.jsonFile, takers: [...SEARCHERS, "groups"], kind: "sudoku", label: "More groups", help: "more duplicate-free groups: JSON arrays of cell indices" },
  cages: { type: values.jsonFile, takers: SEARCHERS, kind: "sudoku", label: "Killer cages", help: "killer cages: a JSON list of {sum, cells}" },
  rules: { type: values.jsonFile, takers: SEARCHERS, kind: "sudoku", label: "f-puzzles rules", help: "thermometers, arrows and the rest: an f-puzzles object" },
  complete: { takers: JUDGES, kind: "sudoku", label: "No blanks", help: "no blanks" },
  pattern: { type: values.choice("name", patternNames), takers: JUDGES, kind: "sudoku", label: "Clue pattern", help: "the clues' places have this symmetry" },
  unique: { takers: JUDGES, kind: "sudoku", label: "One solution", help: "exactly one solution" },
  minimal: { takers: JUDGES, kind: "sudoku", label: "No spare clue", help: "one solution, and no clue to spare" },
  rate: { takers: RUNS, kind: "sudoku", label: "Rate difficulty", help: "one solution, and rate it on the Sudoku Explainer scale" },
  difficulty: { type: values.difficulty, takers: JUDGES, kind: "sudoku", label: "Difficulty", help: `rated ${levelNames.join(", ")}, or such as 2.6-3.4` },
  maxGuesses: { type: values.integer(), takers: SEARCHERS, kind: "sudoku", label: "Most guesses", help: "where a search gives up; 1000000 by default" },
  start: { type: values.choice("square", starts), takers: JUDGES, kind: "tour", label: "Start", help: "where a tour may start; top-left by default" },
  closed: { takers: JUDGES, kind: "tour", label: "Closed", help: "the last square is a knight's move from the first" },
} as const;

// prettier-ignore
const tables = {
  key: { type: values.key, takers: RUNS, kind: "table", label: "Key columns", help: "no two rows may agree in all of these columns" },
  each: { type: values.repeatable(values.choice("line", lineNames)), takers: RUNS, kind: "table", label: "No value twice in one", help: "no value twice in one, leaving out the header and the first column" },
  fillDown: { type: values.repeatable(values.field), takers: RUNS, kind: "table", label: "Fill down", help: "an empty cell of this column repeats the one above" },
  allowEmpty: { type: values.repeatable(values.field), takers: RUNS, kind: "table", label: "May be empty", help: "this column of a key may be empty in most rows" },
  header: { type: values.integer(), takers: RUNS, kind: "table", label: "Header row", help: "the header's row, or 0 for none; detected unless given" },
} as const;

// prettier-ignore
const dataSet = {
  distinct: { takers: [...RUNS, ...GENERATORS], kind: "boards", label: "No repeats", help: "no board may occur twice" },
  against: { type: values.repeatable(values.file), takers: ["check", "files"], kind: "boards", help: "fail a board that is also in this file" },
  symmetry: { takers: [...RUNS, ...GENERATORS], kind: "boards", label: "None even up to symmetry", help: "compare boards up to symmetry" },
} as const;

// prettier-ignore
const output = {
  json: { takers: ["check"], help: "print only the summary, as JSON" },
  stats: { takers: RUNS, kind: "sudoku", help: "add the spread of clue counts" },
  by: { type: values.field, takers: RUNS, label: "Group by", help: "add totals and scores for each value of this field, or of clues or level" },
  report: { type: values.file, takers: ["check"], help: "write every finding, as JSON Lines" },
  results: { type: values.file, takers: ["check"], help: "write a row for every record: .csv, .parquet, .npy, or else JSON Lines" },
  keep: { type: values.repeatable(values.field), takers: [...RUNS, "convert"], label: "Copy to the results", help: "copy this field into the results, or into a conversion" },
  html: { type: values.file, takers: ["check"], help: "write a report with failures drawn" },
  valid: { type: values.file, takers: ["check"], help: "write the valid records" },
  invalid: { type: values.file, takers: ["check"], help: "write the invalid and malformed records" },
  show: { type: values.integer(), takers: ["check"], help: "print the first N findings; 5 by default" },
  quiet: { flag: "-q, --quiet", takers: ["check"], help: "print nothing but errors" },
  explain: { takers: ["sniff"], help: "list the plans that were tried, with their scores, on standard error" },
  limit: { type: values.limit, flag: "--count", takers: ["solve", "board"], kind: "sudoku", help: "print the number of solutions, up to N" },
  list: { type: values.integer("N", 1), takers: ["solve"], conflicts: ["limit", "steps"], help: "print up to N solutions, with spaces between them" },
  steps: { takers: ["solve"], conflicts: ["limit"], help: "print how a person could solve a classic 9x9, as JSON" },
  to: { type: values.choice("format", formatNames), takers: ["convert", "generate"], help: "what to write; generate's default is line, jsonl for tours, and pack under --make" },
  output: { type: values.file, flag: "-o, --output", takers: ["solve", "convert", "generate"], help: "write here, not to standard output" },
} as const;

// prettier-ignore
const running = {
  engine: { type: values.choice("name", engineNames), takers: [...READERS, ...GENERATORS, ...CALLS], help: "wasm by default; ts is plain TypeScript" },
  threads: { type: values.integer("N", 1, MAX_THREADS), takers: ["check", "solve", "generate", ...CALLS.filter((call) => call !== "sniff")], help: "at most N threads; by default one a core" },
  failFast: { takers: [...RUNS, "solve"], conflicts: ["valid", "invalid"], help: "stop at the first finding" },
} as const;

const libraryOnly = {
  kind: { type: values.choice("kind", kindNames), takers: CALLS, label: "Kind" },
  name: { takers: CALLS },
  cellCount: { takers: ["groups"] },
  symbols: { takers: ["groups"] },
  signal: { takers: ["stream", "files", "sniff"] },
  onFinding: { type: values.callback, takers: ["stream", "files"] },
  onResults: { type: values.callback, takers: ["stream", "files"] },
  onProgress: { type: values.callback, takers: ["stream", "files"] },
} as const;

type OptionRows = Readonly<Record<string, OptionRow>>;

/** By their headings in the help. */
export const flagGroups: Readonly<Record<string, OptionRows>> = {
  Generating: generating,
  Tables: tables,
  "Reading (detected unless given)": reading,
  Boards: boards,
  Rules: rules,
  "Data set": dataSet,
  "Output (a file may be -, for standard output)": output,
  Running: running,
};

export const optionRows: ReadonlyMap<string, OptionRow> = new Map(
  [...Object.values(flagGroups), libraryOnly].flatMap((rows: OptionRows) => Object.entries(rows)),
);

export const ruleOptionNames = Object.keys(rules) as (keyof typeof rules)[];
export const generatorOptionNames = Object.keys(generating).filter((name) =>
  optionRows.get(name)!.takers.includes("generator"),
);

export function suits({ kind: own }: OptionRow, kind: KindName): boolean {
  return own === "boards" ? kind !== "table" : (own ?? kind) === kind;
}

export function flagOf(name: string): string {
  return optionRows.get(name)?.flag ?? `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** An option's value, from what was typed for it. Throws a reason, which calls it `title`. */
export function parseOption(name: string, text: string, title = name): unknown {
  const { type } = optionRows.get(name)!;
  const value = type?.parse ? type.parse(text) : text;
  type?.check?.(title, value);
  return value;
}
