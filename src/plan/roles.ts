// Which field is the board, and which are its solutions.
import { GridcheckError } from "../boards/errors.js";
import { refuse } from "../boards/validate.js";
import { MOST_FIELDS } from "../engine/workspace.js";
import type { FieldChoice } from "../options/types.js";
import type { Request } from "./request.js";

export interface Field {
  name: string;
  /** Its place in the record, from 1. */
  number?: number;
  /** Whether the sample has boards in it. */
  holdsBoards: boolean;
}

const PUZZLE_WORDS = "puzzles?|quiz(?:zes)?|questions?|problems?|inputs?";
const SOLUTION_WORDS = "solutions?|answers?|solved|predictions?";
/** These are solutions when they hold boards, but often hold something else. */
const LABEL_WORDS = "labels?|targets?";

function mentions(name: string, words: string): boolean {
  return new RegExp(`(?:^|[^a-z])(?:${words})(?:$|[^a-z])`, "i").test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
}

export function namesSolution(name: string): boolean {
  return mentions(name, `${SOLUTION_WORDS}|${LABEL_WORDS}`);
}

export function namesPuzzle(name: string): boolean {
  return mentions(name, PUZZLE_WORDS) && !namesSolution(name);
}

/** Whether the name by itself says that the field is a board. */
export function isBoardName(name: string): boolean {
  return new RegExp(`^(?:${PUZZLE_WORDS}|${SOLUTION_WORDS})$`, "i").test(name);
}

/**
 * A field so named is a board even when the sample's are all damaged, unless it holds counts or flags. Prose is a
 * model's failure to answer, but in place of a puzzle it is the prompt.
 */
export function isBoardByName(name: string, values: readonly unknown[]): boolean {
  const damaged = namesSolution(name) ? /^(?!(?:true|false|yes|no|[\d.-]{1,11})$)/i : /^(?:[\d.Ee+]{12,})?$/;
  return (
    isBoardName(name) &&
    values.every((value) => value === undefined || value === null || (typeof value === "string" && damaged.test(value)))
  );
}

/** The share of records with a board that makes a field a board field. A model's answers may be mostly unreadable. */
export const LEAST_BOARD_SHARE = 0.1;

function lookUp<Each extends Field>(fields: readonly Each[], choice: FieldChoice | undefined): Each | undefined {
  if (choice === undefined) return undefined;
  return (
    fields.find(({ number }) => String(number) === String(choice)) ??
    fields.find(({ name }) => name === choice) ??
    fields.find(({ name }) => name.toLowerCase() === String(choice).toLowerCase())
  );
}

function find<Each extends Field>(fields: readonly Each[], choice: FieldChoice): Each {
  const found = lookUp(fields, choice);
  const names = fields.map(({ name }) => name);
  return (
    found ??
    refuse(
      `there is no field "${choice}": the fields are ${names.slice(0, 20).join(", ")}${names.length > 20 ? ", ..." : ""}`,
    )
  );
}

/** The board first, then its solutions. Empty when no field holds boards. */
export function chooseFields<Each extends Field>(fields: readonly Each[], request: Request): Each[] {
  const { kind, solution, isReference } = request;
  const field = isReference && !lookUp(fields, request.field)?.holdsBoards ? undefined : request.field;
  const named = [solution ?? []]
    .flat()
    .filter((choice) => choice !== "none")
    .map((choice) => find(fields, choice));
  const candidates = fields.filter((each) => each.holdsBoards && !named.includes(each));
  const board =
    field !== undefined
      ? find(fields, field)
      : (candidates.find(({ name }) => namesPuzzle(name)) ??
        candidates.find(({ name }) => !namesSolution(name)) ??
        candidates[0]);
  if (!board && named.length > 0)
    refuse("every field with boards is named as a solution: name the puzzle with --field");
  if (!board) return [];
  const follows = (each: Each): boolean =>
    namesSolution(each.name) || (fields.indexOf(each) > fields.indexOf(board) && !namesPuzzle(each.name));
  const detected = candidates.filter((each) => each !== board && (field === undefined || follows(each)));
  const chosen = [board, ...(kind === "tour" || solution !== undefined ? named : detected)];
  const twice = chosen.find((each, at) => chosen.indexOf(each) < at);
  if (twice) refuse(`the field "${twice.name}" is chosen twice`);
  if (chosen.length <= MOST_FIELDS) return chosen;
  throw new GridcheckError(
    "past-limit",
    `a record holds ${chosen.length} boards, past the limit of ${MOST_FIELDS}: pick some with --field and --solution`,
  );
}

export function describeFields([board, ...solutions]: readonly string[]): string[] {
  if (solutions.length > 0) return [`"${board}" solved by ${solutions.map((name) => `"${name}"`).join(" and ")}`];
  return board === SOLE_FIELD ? [] : [`boards in "${board}"`];
}

/** The name of the field in a record that has no others. */
export const SOLE_FIELD = "board";

export interface NumberedColumns {
  stem: string;
  first: number;
  count: number;
  /** Where each cell is among them, if their numbers are out of order, as after sorting the names as text. */
  order?: number[];
}

/** Columns such as c0 to c80, or move_1 to move_64: neighbours whose names differ only in their numbers. */
export function numberedColumns(names: readonly string[]): NumberedColumns[] {
  const runs: NumberedColumns[] = [];
  names.forEach((name, index) => {
    if (!/^\d+$|^[a-z_].*\d/i.test(name)) return;
    const stem = name.replace(/\d+/g, "").replace(/[_ .-]+$/, "");
    const last = runs.at(-1);
    if (last?.stem === stem && last.first + last.count === index) last.count++;
    else runs.push({ stem, first: index, count: 1 });
  });
  const rankOf = (name: string): number => name.match(/\d+/g)!.reduce((rank, digits) => rank * 1e7 + Number(digits), 0);
  return runs
    .filter(({ count }) => count >= 4)
    .map((run) => {
      const ranks = names.slice(run.first, run.first + run.count).map(rankOf);
      const order = [...ranks.keys()].toSorted((a, b) => ranks[a]! - ranks[b]!);
      return order.every((column, at) => column === at) ? run : { ...run, order };
    });
}

/** The items of those columns, in the order of their cells. */
export function inCellOrder<Item>(
  items: readonly Item[],
  { first, count, order }: Omit<NumberedColumns, "stem">,
): Item[] {
  const part = items.slice(first, first + count);
  return order && part.length === count ? order.map((at) => part[at]!) : part;
}

export function namesMoves(stem: string): boolean {
  return /^(?:move|step)s?$/i.test(stem);
}
