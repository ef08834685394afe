// A rule as a puzzle states it. It is plain data, so it can go to another thread.
import type { Shape } from "./shape.js";

/** A place on the board or beside it. Whole numbers are the middles of cells, from 0. */
export type Point = readonly [row: number, column: number];

/** One use of a rule, such as one thermometer. */
export interface Constraint {
  /** Its name in the registry. */
  readonly rule: string;
  /** Its place among those of its rule, from 1, where a message calls it by that. */
  readonly number?: number;
  /** Along a line, and otherwise in reading order. None for a rule of the whole board. */
  readonly cells: readonly number[];
  /** Such as a cage's sum. */
  readonly value?: number;
  readonly digits?: readonly number[];
  /** Where its drawing starts, if not at its first cell. */
  readonly origin?: Point;
}

/** What is the same for every board of one size. */
export interface Houses {
  readonly side: number;
  readonly box: Shape;
  /** The rows and columns. */
  readonly lines: readonly Constraint[];
  /** None in a Latin square. */
  readonly boxes: readonly Constraint[];
}

/** The board that constraints lie on. */
export interface Layout extends Houses {
  /** The boxes, or what takes their place. */
  readonly regions: readonly (readonly number[])[];
  /** All but the houses, for a rule that makes way for others. */
  readonly stated: readonly Constraint[];
}

/** A field that says something of the rules, and why it is not obeyed. */
export interface Unapplied {
  readonly field: string;
  readonly message: string;
}

/** The rules that a record brings, or that are given for all. */
export interface StatedRules {
  readonly constraints: readonly Constraint[];
  /** The first field with any of them. */
  readonly field?: string;
  /** Why no board can be judged under them. */
  readonly unreadable?: Unapplied;
  readonly unknown?: Unapplied;
  /** Text that may hold more rules than the constraints do. */
  readonly doubt?: Unapplied & { readonly text: string };
}

/** For each record of a batch, its own if it has any. */
export type OwnRules = readonly (StatedRules | undefined)[];

/** For work that has no room for them: the first field that holds more than the usual rules. */
export function fieldWithRules(all: OwnRules = []): string | undefined {
  return all.map((own) => own?.field ?? (own?.unknown ?? own?.unreadable)?.field).find(Boolean);
}
