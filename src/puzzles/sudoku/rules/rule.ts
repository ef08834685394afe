// What the registry knows of one rule.
import type { Constraint, Layout } from "../../../core/constraint.js";
import type { Condition, Primitives } from "../../../core/primitives.js";
import type { Cells } from "../../../core/shape.js";
import type { Mark } from "../../picture.js";

/** A constraint before it has its rule's name. */
export type Unnamed = Omit<Constraint, "rule">;

/** Each key is a switch, or has a list. */
export type WrittenRules = Record<string, true | readonly unknown[]>;

export interface Rule {
  /** What a message calls one constraint. */
  readonly noun: string;
  /** A pattern for what a text or a field's name may call it. */
  readonly words?: string;
  /** For a summary, where that is not the noun's plural. */
  readonly title?: string;
  /** Its keys, where that is not its name. */
  readonly keys?: readonly string[];
  /** Whether its key is an everyday word too. Beside a board it is then a rule only if it lists cells. */
  readonly isEveryday?: boolean;
  /** Where that is not 16, and it is lowered to more than groups. */
  readonly longestSide?: number;
  /** From a key's value. It throws `bad-option` for a faulty value, and `unsupported` for one that may mean another rule. */
  readonly read?: (value: unknown, side: number, key?: string) => Unnamed[];
  /** One constraint under the keys of an f-puzzles object. Absent for the rules that f-puzzles keeps in its grid. */
  readonly write?: (constraint: Constraint, layout: Layout) => WrittenRules;
  /** What a solver is told. */
  readonly statement?: (constraint: Constraint, side: number) => string;
  /** Whether its key is only true or false, so that its name alone states it. */
  readonly isSwitch?: boolean;
  /** For a rule of the whole board: the constraints that it stands for. */
  readonly parts?: (layout: Layout, whole: Constraint) => Unnamed[];

  /** Present where a constraint's cells must differ. It ends "digit 5 twice ...". */
  readonly within?: (constraint: Constraint) => string;
  readonly lower?: (constraint: Constraint, layout: Layout) => Condition[];
  /** For a search alone: what follows from the constraint and the usual rules. */
  readonly implied?: (constraint: Constraint, layout: Layout) => Partial<Primitives>;

  /** Why the board does not meet `failed`, which the constraint was lowered to. */
  readonly explain?: (constraint: Constraint, board: Cells, side: number, failed: Condition) => string;
  readonly draw?: (constraint: Constraint, side: number) => Mark[];
  /** Whether its cells in reverse would mean something else. */
  readonly isDirected?: boolean;
}
