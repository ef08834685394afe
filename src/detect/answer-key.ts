// Records that hold answers and no puzzle. Taken for the puzzle, one model's answer would judge all the others.
import { readBoard } from "../core/codec.js";
import { namesAnswer, namesAnswerKey, namesPrompt } from "../core/field-names.js";
import { countOf } from "../core/lists.js";
import { boardOf } from "../read/setup.js";
import { byRole, type Plan, type PlanField } from "./plan.js";
import type { Request } from "./request.js";
import { boardSetup } from "./setup.js";

function holdsPuzzles(plan: Plan, records: readonly unknown[]): boolean {
  const { board } = boardSetup(plan).fields;
  if (namesPrompt(board.name) || namesAnswer(board.name)) return namesPrompt(board.name);
  const boards = records.flatMap((record) => readBoard(board.codec, boardOf(record, board)) ?? []);
  return countOf(boards, ({ cells }) => cells.includes(0)) * 2 >= boards.length;
}

/** Where no field holds puzzles, the reference stands for them, or else the field that is named like an answer key. */
export function withAnswerKey(plan: Plan, records: readonly unknown[], request: Request): Plan {
  if (request.answers) return { ...plan, answersOnly: true };
  const { board, references, solutions } = byRole(plan.fields);
  const hasReference = references.length > 0 || request.hasReference;
  const key =
    request.solution === undefined && !namesAnswerKey(board.name) && solutions.find(({ name }) => namesAnswerKey(name));
  const wasGuessed = request.field === undefined && plan.fields.includes(board) && !plan.alternate;
  if (!wasGuessed || !(hasReference || key) || holdsPuzzles(plan, records)) return plan;
  if (hasReference) return { ...plan, answersOnly: true };
  const swapped = (field: PlanField): PlanField =>
    field === key ? { ...field, role: "board" } : field === board ? { ...field, role: "solution" } : field;
  return { ...plan, fields: plan.fields.map(swapped) };
}
