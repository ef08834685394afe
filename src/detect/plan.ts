// A plan says how to read an input. It is plain JSON, so a thread, a file and a Spark partition can all hold the same one.
import { type ByRole, type Field, type Path, SOLE_FIELD } from "../core/fields.js";
import type { KindName, Shape } from "../core/shape.js";
import { type OwnRule, ownRuleNames } from "../core/sudoku.js";
import type { Notation } from "../puzzles/notation.js";
import { type ColumnLayout, isColumnLayout } from "../read/column-file.js";
import type { TextFormat } from "../read/text/records.js";
import type { Top } from "../read/text/top.js";

export const PLAN_VERSION = 1;

export const roles = ["board", "solution", "reference", ...ownRuleNames, "key", "ignored"] as const;
export type Role = (typeof roles)[number];

export interface PlanField extends Field {
  role: Role;
  /** In place of the notation's. */
  offset?: number;
  /** For cages: the number of their first row and column. Without it, each record's settle that. */
  base?: 0 | 1;
}

export type Format = TextFormat | { layout: "npy" } | { layout: ColumnLayout; header: string[] };

export interface Plan {
  version: typeof PLAN_VERSION;
  kind: KindName;
  format: Format;
  size: Shape;
  notation: Notation;
  fields: PlanField[];
  /** Whether each second record is the solution of the one before. */
  alternate?: boolean;
  /** Whether the boards are taken out of prose. */
  extract?: boolean;
  /** Whether the `board` field holds answers like the others. The puzzles are in another input, or the reference stands for them. */
  answersOnly?: boolean;
  /** Whether any solution may be left out. It depends on the run, and is not stored. */
  mayLackSolutions?: boolean;
  /** The fields whose values the run compares or copies. They are not stored either. */
  picked?: Path[];
  /** What the guard lets pass, as `ignore` names it. */
  ignore: string[];
}

/** An option that the sample shows to be worth a try, and what it would do. */
export interface Hint {
  /** As the command takes it. */
  option: string;
  message: string;
}

/** A plan, with what its making has shown. */
export interface Detected<Own extends Plan = Plan> {
  plan: Own;
  hint?: Hint;
  /** How many boards the sample showed, up to a few dozen. */
  boardCount?: number;
}

/** Where no field is the board, it is made from the record as a whole. */
const WHOLE_RECORD: PlanField = { name: SOLE_FIELD, role: "board", path: [] };

export function byRole(fields: readonly PlanField[]): ByRole<PlanField> {
  return {
    board: fields.find(({ role }) => role === "board") ?? WHOLE_RECORD,
    references: fields.filter(({ role }) => role === "reference"),
    solutions: fields.filter(({ role }) => role === "solution"),
  };
}

/** The fields in which each record brings rules of its own. */
export function ruleFields(fields: readonly PlanField[]): (PlanField & { role: OwnRule })[] {
  return fields.filter((field): field is PlanField & { role: OwnRule } =>
    ownRuleNames.some((name) => name === field.role),
  );
}

export function notationOf({ notation }: Pick<Plan, "notation">, { offset }: PlanField): Notation {
  return offset === undefined ? notation : { ...notation, offset };
}

/** Whether its records have fields, in which there could be prose. */
export function hasFields({ layout }: Format): boolean {
  return layout === "json" || layout === "lines" || isColumnLayout(layout);
}

export function headerOf(format: Format): string[] | undefined {
  return "header" in format ? format.header : undefined;
}

export type PlanOfText = Plan & { format: TextFormat };

export interface TextPlan extends Detected<PlanOfText> {
  top: Top;
  /** The start of the sample. */
  text: string;
  /** For a plan made from a short sample. It takes the bytes that are read next, and throws if they prove the plan wrong. */
  watch?: (bytes: Uint8Array) => void;
}
