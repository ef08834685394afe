// From a plan to what a format reads under.
import { type Board, readBoard } from "../core/codec.js";
import { answersOf, type Field, mapRoles } from "../core/fields.js";
import { extractAnswer, extractBoard } from "../find/extract.js";
import { Finder } from "../find/finder.js";
import { codecOf, kinds } from "../puzzles/index.js";
import { type BoardField, boardOf, type Setup } from "../read/setup.js";
import { tableSetup } from "../table/setup.js";
import { PlanGuard } from "./guard.js";
import { ownGroupsReader, withEmptyBoards } from "./own-rules.js";
import { byRole, notationOf, type Plan, ruleFields } from "./plan.js";
import { namesPrompt } from "./roles.js";

type Extractor = NonNullable<BoardField["extract"]>;

/** The batch and the guard each ask for a record's board. */
function keepingLast(extract: Extractor): Extractor {
  let last: { asked?: unknown[]; board?: unknown } = {};
  return (...asked) => {
    if (!last.asked?.every((each, at) => each === asked[at])) last = { asked, board: extract(...asked) };
    return last.board;
  };
}

export function setupOf(plan: Plan): Setup {
  const kind = kinds[plan.kind];
  if (!kind.isBoard) return tableSetup(plan);
  const usual = codecOf(kind, plan.notation, plan.size);
  const lookout = new Finder(kind, { ...plan.notation, shape: plan.size });
  const roles = byRole(plan.fields);
  const isPrompt = (field: Field): boolean =>
    field === roles.board && !plan.answersOnly && (answersOf(roles).length > 0 || namesPrompt(field.name));
  const ownPuzzle = (record: unknown): Board | undefined =>
    isPrompt(roles.board) ? readBoard(board.codec, boardOf(record, board)) : undefined;
  const extractor = (field: Field): Extractor =>
    isPrompt(field)
      ? (value) => extractBoard(value, lookout, true)
      : (value, record, puzzle) => extractAnswer(value, lookout, () => puzzle ?? ownPuzzle(record));
  const written = mapRoles(roles, (field) => ({
    ...field,
    codec: field.offset === undefined ? usual : codecOf(kind, notationOf(plan, field), plan.size),
    extract: plan.extract && !field.cells && !field.positions ? keepingLast(extractor(field)) : undefined,
  }));
  const otherFields = ruleFields(plan.fields);
  const cages = otherFields.find(({ role }) => role === "cages");
  const board: BoardField = cages ? withEmptyBoards(written.board, cages, plan.notation) : written.board;
  const fields = { ...written, board };
  const ownGroups = otherFields.length > 0 ? ownGroupsReader(otherFields, board) : undefined;
  return { fields, otherFields, ownGroups, lookout, guard: new PlanGuard(plan, fields, lookout) };
}

let latest: { plan: string; setup: Setup } | undefined;

/** The same object for as long as the plans are equal, so that a thread's ranges of a file share what was learned under it. */
export function sharedSetupOf(plan: Plan): Setup {
  const text = JSON.stringify(plan);
  if (latest?.plan !== text) latest = { plan: text, setup: setupOf(plan) };
  return latest.setup;
}
