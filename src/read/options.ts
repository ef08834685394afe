import type { RuleOptions } from "../boards/rules.js";
import type { Kind, Shape } from "../boards/shape.js";
import { oneOf, refuse, wholeNumber } from "../boards/validate.js";

export const layoutNames = ["lines", "grids", "json", "npy", "parquet"] as const;
export type LayoutName = (typeof layoutNames)[number];

/** A field's name, or its number from 1. */
export type FieldChoice = string | number;

/** Each of these overrides what detection would find. */
export interface ReadOptions {
  layout?: LayoutName;
  /** The field that holds the board. */
  field?: FieldChoice;
  /** The fields that hold its solutions, or "none". */
  solution?: FieldChoice | readonly FieldChoice[];
  /** The Sudoku symbols, in order. */
  alphabet?: string;
  /** Subtracted from every numeric Sudoku cell. */
  offset?: number;
  /** Restore leading zeros that a spreadsheet dropped. */
  padZeros?: boolean;
}

/** What a reader is asked for. */
export interface Request extends ReadOptions, Pick<RuleOptions, "form" | "base"> {
  kind: Kind;
  /** The shape that the caller gave. */
  shape?: Shape;
  /** Whether the rules suit one shape only, so that no record may bring its own. */
  oneShape?: boolean;
  /** For a file to compare against, where `field` and `form` were chosen for other inputs and hold only if they suit. */
  isReference?: boolean;
}

export function validateReadOptions({ layout, field, solution = [], alphabet, offset = 0 }: ReadOptions): void {
  if (layout !== undefined) oneOf("layout", layout, layoutNames);
  for (const choice of [field ?? [], solution].flat()) {
    if (typeof choice !== "string") wholeNumber("a field's number", choice, 1);
  }
  if (Array.isArray(solution) && solution.length > 1 && solution.includes("none")) {
    refuse('the solution "none" does not combine with other solutions');
  }
  wholeNumber("offset", offset, -1_000_000, 1_000_000);
  if (alphabet === undefined) return;
  if (typeof alphabet !== "string" || !/^[!-~]+$/.test(alphabet) || /[,;:|"'()[\]{}]/.test(alphabet)) {
    refuse("the alphabet must be printable ASCII characters, without spaces, quotes, brackets or , ; : |");
  }
  if (new Set(alphabet).size !== alphabet.length) refuse("the alphabet holds a character twice");
}

/** For a second input, which holds one board a record and may be laid out quite differently. */
export function secondInputRequest(request: Request): Request {
  return { ...request, layout: undefined, field: undefined, solution: "none" };
}
