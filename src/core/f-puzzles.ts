// An f-puzzles object, or text that holds one, as a record like any other: its givens are its field `puzzle`.
import { Damage } from "./codec.js";
import { unpackLink } from "./links.js";
import { memo } from "./memo.js";

export type Keyed = Record<string, unknown>;

export interface FPuzzle extends Keyed {
  grid: Keyed[][];
}

export const GIVENS = "puzzle";
/** They demand nothing by themselves, but a setter may mean a rule by them. */
export const DRAWINGS: readonly string[] = ["line", "circle", "rectangle", "text", "cage"];
/** Those that are rules, then a solver's notes and colours. */
export const CELL_KEY = /^(?:value|given|region|givenPencilMarks|c|cArray|highlight\w*|\w+PencilMarks|candidates)$/;

function isKeyed(value: unknown): value is Keyed {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isGrid(grid: unknown): grid is FPuzzle["grid"] {
  return Array.isArray(grid) && grid.length > 0 && grid.every((row) => Array.isArray(row) && row.every(isKeyed));
}

function isTypical([key, value]: [string, unknown]): boolean {
  const [first] = Array.isArray(value) ? (value as unknown[]) : [];
  return (
    /^(?:ruleset|anti|diagonal|disjoint|noncon)/.test(key) ||
    (isKeyed(first) && Boolean(first.cell ?? first.cells ?? first.lines))
  );
}

/** An app's board may have a size and cells that are objects too. Taken for one of these, it would lose its digits. */
function isFPuzzle(value: Keyed): value is FPuzzle {
  if (!isGrid(value.grid)) return false;
  const cells = value.grid.flat();
  const hasGivens = cells.some(({ given }) => given === true);
  const areUsual = cells.every((cell) => Object.keys(cell).every((key) => CELL_KEY.test(key)));
  if (Object.entries(value).some(isTypical))
    return hasGivens || areUsual || cells.some((cell) => Object.keys(cell).length === 0);
  return areUsual && (hasGivens || cells.every((cell) => !cell.value));
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Undefined for what is no grid. In a column of text, one is JSON. */
export function gridIn(value: unknown): FPuzzle["grid"] | undefined {
  const grid = typeof value === "string" && /^\[\s*\[\s*\{/.test(value) ? parsed(value) : value;
  return isGrid(grid) ? grid : undefined;
}

function inText(text: string): FPuzzle | Damage | undefined {
  if (text.startsWith("{")) return text.includes('"grid"') ? fPuzzleIn(parsed(text)) : undefined;
  const json = unpackLink(text);
  if (typeof json !== "string") return json;
  const value = parsed(json);
  if (isKeyed(value) && isGrid(value.grid)) return value as FPuzzle;
  return new Damage("bad-record", "the link is cut short or damaged, or holds no f-puzzles grid");
}

/** Each field of a record asks, and detection asks many times. */
const unpacked = memo<string, FPuzzle | Damage | undefined>(256);
/** A quick test, since any text that is not read comes here. */
const MAY_HOLD_ONE = /^\{|N4I/;

/** Damage for a link that cannot be unpacked, and undefined for anything else. */
export function fPuzzleIn(value: unknown): FPuzzle | Damage | undefined {
  if (typeof value === "string") return MAY_HOLD_ONE.test(value) ? unpacked(value, inText) : undefined;
  return isKeyed(value) && value.size !== undefined && isFPuzzle(value) ? value : undefined;
}

/** Whether a row of a table has the keys of an f-puzzles object for its columns. */
export function isPuzzleRow(row: unknown, header: readonly string[] | undefined): boolean {
  if (!Array.isArray(row) || !header?.includes("grid")) return false;
  return (
    fPuzzleIn(Object.fromEntries(header.map((name, at) => [name, name === "grid" ? gridIn(row[at]) : row[at]]))) !==
    undefined
  );
}

const givenRows = new WeakSet<object>();

/** Such a value is surely a board, however empty or odd in size. */
export function areGivens(value: unknown): value is unknown[][] {
  return Array.isArray(value) && givenRows.has(value);
}

function givensOf({ grid, size = grid.length }: FPuzzle): unknown {
  if (Number(size) !== grid.length)
    return new Damage("wrong-length", `the size is ${Number(size)}, but the grid has ${grid.length} rows`);
  const rows = grid.map((row) => row.map(({ value, given }) => (given && value) || null));
  givenRows.add(rows);
  return rows;
}

/** Undefined unless the value is an f-puzzles puzzle that has this field, or a grid whose givens are asked for. */
export function partOfPuzzle(value: unknown, key: string): unknown {
  const grid = key === GIVENS ? gridIn(value) : undefined;
  const puzzle = grid ? { grid } : fPuzzleIn(value);
  if (!puzzle || puzzle instanceof Damage) return puzzle;
  return Object.hasOwn(puzzle, key) ? (puzzle as Keyed)[key] : key === GIVENS ? givensOf(puzzle) : undefined;
}

/** With its fields as keys, for whoever lists them. Any other value comes back as it is. */
export function asRecord(value: unknown): unknown {
  const puzzle = fPuzzleIn(value);
  if (!puzzle || puzzle instanceof Damage) return value;
  const others = Object.entries(puzzle).filter(([key]) => key !== "grid" && key !== "size" && !DRAWINGS.includes(key));
  return { [GIVENS]: givensOf(puzzle), ...Object.fromEntries(others) };
}
