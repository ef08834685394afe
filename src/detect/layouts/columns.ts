// Whether the parts of a JSON object are the columns of one table, rather than levels, ids or one record's fields.
import { isBoardName, namesAnswer, namesPrompt, namesPuzzle } from "../../core/field-names.js";
import { valueAt } from "../../core/fields.js";
import { countOf, sum } from "../../core/lists.js";
import { SMALLEST_AREA } from "../../core/shape.js";
import { isList } from "../../core/values.js";
import { Finder } from "../../find/finder.js";
import { numberedColumns } from "../../find/numbered.js";
import { keyedLists } from "../../find/objects.js";
import { ruleRoleOf } from "../../puzzles/sudoku/rule-fields/field-kinds.js";
import type { JsonColumns } from "../../read/json/lines.js";
import type { Part } from "../../read/json/skim.js";
import type { Request } from "../request.js";
import { isNamedBy } from "../roles.js";
import { boardsIn } from "./json-records.js";

/** Rows and columns that are looked at closely. */
const INSPECTED = 8;

type Column = Part & { sample: object };

function columnsAmong(parts: readonly Part[], { ignore }: Request): Column[] {
  return parts.filter(
    (part): part is Column => part.sample !== undefined && !ignore.some((choice) => isNamedBy(choice, part.key)),
  );
}

/** How far down its boards lie: 0 where it is one, 1 where its items are boards or lists of answers, and more where they are records. */
function depthOfBoards({ key, sample }: Column, finder: Finder): number | undefined {
  const path = boardsIn(sample, finder).find(({ likeness }) => likeness !== "stub")?.path;
  const areSamples = path?.length === 2 && typeof path[1] === "number" && namesAnswer(key);
  return areSamples ? 1 : path?.length;
}

function hasRecords(column: Column, finder: Finder): boolean {
  const fields = isList(column.sample) ? [] : Object.keys(column.sample);
  const depth = depthOfBoards(column, finder) ?? 0;
  return depth > 1 || (depth === 1 && fields.some(isBoardName));
}

function wantsBoardsApart({ solution, field }: Request): boolean {
  return field === undefined && [solution].flat().includes("none");
}

/** Whether an object that starts with these parts could still prove to be a table. */
export function mayBeTable(parts: readonly Part[], request: Request): boolean {
  const finder = new Finder(request.kind, request).unsized;
  return columnsAmong(parts, request).every(
    (column) =>
      (column.key === "data" && isList(valueAt(column.sample, [0]))) ||
      !(hasRecords(column, finder) || (wantsBoardsApart(request) && depthOfBoards(column, finder) === 1)),
  );
}

function asSplitFrame(columns: readonly Column[]): JsonColumns | undefined {
  const [names, index, data] = ["columns", "index", "data"].map((name) =>
    columns.find(({ key, sample }) => key === name && isList(sample)),
  );
  const isHeader = isList(names?.sample) && names.sample.length === names.count;
  const fits = isHeader && Object.values(data?.sample ?? []).some((row) => isList(row) && row.length === names.count);
  return fits ? { columns: index ? ["data", "index"] : ["data"], names: "columns" } : undefined;
}

function firstRows(columns: readonly Column[]): unknown[][] {
  const keys = Object.keys(columns[0]!.sample).slice(0, INSPECTED);
  return keys.map((key) => columns.map(({ sample }) => (sample as Record<string, unknown>)[key]));
}

/** The mean, over lists of cells. Those that are no whole boards count as none. */
function meanFit(lists: readonly unknown[][], finder: Finder): number {
  const fits = lists.map((cells) => (finder.classify(cells)?.likeness === "whole" ? finder.fitOf(cells) : 0));
  return countOf(fits, Boolean) * 2 > fits.length ? sum(fits) / fits.length : 0;
}

/** The columns that each hold one cell. 81 numbered keys of 81 cells could as well be boards keyed by id. */
function cellColumns(columns: readonly Column[], finder: Finder): Column[] {
  const runs = numberedColumns(columns.map(({ key }) => key)).map((run) => run.columns.map((at) => columns[at]!));
  const areCells = (run: readonly Column[]): boolean => {
    if (run.slice(0, INSPECTED).some((column) => depthOfBoards(column, finder))) return false;
    const keyedById = run
      .slice(0, INSPECTED)
      .map(({ sample }) => (isList(sample) ? sample.flat() : (keyedLists({ ...sample })[0]?.list ?? [])));
    return meanFit(firstRows(run), finder) > meanFit(keyedById, finder);
  };
  return runs.filter((run) => run.length >= SMALLEST_AREA && areCells(run)).flat();
}

/** Whether the first rows each hold a puzzle and its solutions. Where lengths differ, those must also keep its clues. */
function looksPaired(boards: readonly Column[], finder: Finder): boolean {
  const { kind, recognizer } = finder;
  const isEven = boards.every(({ count }) => count === boards[0]!.count);
  const rows = firstRows(boards).map((row) => row.map((board) => Array.from(kind.codec.tokenize(board)?.tokens ?? [])));
  const agree = (row: unknown[][]): boolean =>
    row[0]!.every(
      (_, cell) =>
        new Set(row.flatMap((board) => (recognizer.isBlank(board[cell]) ? [] : String(board[cell])))).size <= 1,
    );
  const isPair = (row: unknown[][]): boolean =>
    row.every(({ length }) => length === row[0]!.length) && recognizer.areOneRecord(row, []) && (isEven || agree(row));
  return countOf(rows, isPair) * 2 > Math.min(rows.length, ...boards.map(({ count }) => count));
}

function isAlongside({ sample, count }: Part, lead: Column): boolean {
  if (isList(lead.sample)) return isList(sample) && count === lead.count;
  return sample !== undefined && !isList(sample) && Object.hasOwn(sample, Object.keys(lead.sample)[0]!);
}

/** Whether the column is rather a part of one record: a board among its details, or the solutions to one puzzle. */
function isPartOfRecord(lead: Column, parts: readonly Part[], finder: Finder): boolean {
  if (namesAnswer(lead.key) && !parts.every((part) => isAlongside(part, lead))) return true;
  return boardsIn(lead.sample, finder).length === 1 && !Object.keys(lead.sample).every((key) => /\d/.test(key));
}

/** Whether any column holds stubs, as another level does whose boards are all cut short. */
function holdStubs(columns: readonly Column[], lead: Column, finder: Finder): boolean {
  const sized = finder.sized(boardsIn(lead.sample, finder)[0]?.shape);
  return columns.some(({ sample }) => isList(sample) && sample.some((item) => sized.likeness(item)));
}

/** The columns of whole boards, the puzzles' first, if they belong together. */
function boardColumns(parts: readonly Part[], finder: Finder, request: Request): Column[] {
  const all = columnsAmong(parts, request);
  // The lists beside a board are its details.
  const isOneBoard = (column: Column): boolean =>
    (isBoardName(column.key) && depthOfBoards(column, finder) === 0) ||
    (column.key === request.field &&
      isList(column.sample) &&
      column.sample.every((item) => Number.isSafeInteger(item)));
  if (all.some(isOneBoard)) return [];
  // Rules go alongside the boards, unless they are all there is.
  const plain = all.filter(({ key, sample }) => !Object.values(sample).some((value) => ruleRoleOf(key, value)));
  const columns = plain.some((column) => depthOfBoards(column, finder) === 1) ? plain : all;
  const chosen = [request.field ?? [], request.solution ?? []].flat().map(String);
  const isAnswer = ({ key }: Column): boolean => namesAnswer(key) || [request.solution].flat().includes(key);
  const holders = columns.filter((column) => depthOfBoards(column, finder) === 1);
  const lead = holders.find(({ key }) => namesPuzzle(key)) ?? holders.find((each) => !isAnswer(each)) ?? holders[0];
  if (!lead || isPartOfRecord(lead, parts, finder) || columns.some((column) => hasRecords(column, finder))) return [];
  const others = columns.filter((column) => column !== lead);
  // Answers that are all missing at the top are a column all the same.
  const isAnswerByName = ({ key }: Column): boolean => finder.kind.hasBlanks && isBoardName(key) && namesAnswer(key);
  const boards = others.filter((each) => holders.includes(each) || chosen.includes(each.key) || isAnswerByName(each));
  if (boards.length === 0) return holdStubs(others, lead, finder) ? [] : [lead];
  const areNamed = boards.every(
    (each) => isAnswer(each) || chosen.includes(each.key) || (namesPrompt(each.key) && !namesPuzzle(each.key)),
  );
  const belong = finder.kind.hasBlanks ? areNamed || looksPaired(holders, finder) : chosen.length > 0;
  return belong ? [lead, ...boards] : [];
}

/** Undefined unless the whole object is a table. */
export function findColumns(parts: readonly Part[], request: Request): JsonColumns | undefined {
  const finder = new Finder(request.kind, request).unsized;
  const all = columnsAmong(parts, request);
  const split = asSplitFrame(all);
  if (split) return split;
  const cells = cellColumns(all, finder);
  const boards = cells.length > 0 || wantsBoardsApart(request) ? cells : boardColumns(parts, finder, request);
  const columns = all.filter((column) => boards[0] && (boards.includes(column) || isAlongside(column, boards[0])));
  return columns.length > 1 ? { columns: columns.map(({ key }) => key) } : undefined;
}
