// An option is hinted only if the sample was read with it, and that did better.
import type { Board } from "../core/codec.js";
import { isBoardHeading } from "../core/field-names.js";
import { answersOf } from "../core/fields.js";
import { countOf, inRows } from "../core/lists.js";
import { completes } from "../core/sudoku.js";
import { plural } from "../core/words.js";
import { puzzleOf } from "../puzzles/index.js";
import { draftsOf } from "./draft.js";
import type { Sample } from "./layout.js";
import { byRole, headerOf, type Hint, type Plan } from "./plan.js";
import type { PlanScore } from "./ranking.js";
import type { Request } from "./request.js";
import { scoreOf } from "./score.js";

/** It must cure every failure, and by reading more: only captions may be cured by passing over them. */
function isBetter(other: PlanScore, { whole, failures, captions }: PlanScore): boolean {
  return (
    other.failures === 0 &&
    (other.whole.length > whole.length || (captions === failures && other.whole.length === whole.length))
  );
}

function solves([puzzle, solution]: Board[]): boolean {
  return puzzle!.cells.includes(0) && completes(solution!.cells, puzzle!.cells);
}

function alternates({ kind, alternate }: Plan, { whole }: PlanScore): boolean {
  const pairs = puzzleOf(kind)!.hasBlanks && !alternate ? inRows(whole.slice(0, whole.length & ~1), 2) : [];
  return countOf(pairs, solves) * 2 > pairs.length;
}

/** The score of the sample as text, if that is better. */
function betterAsText(score: PlanScore, sample: Sample, request: Request): PlanScore | undefined {
  const [draft] = draftsOf(sample, "text", request);
  const own = draft?.plan && !draft.objection ? scoreOf(draft.plan, sample, score.end) : undefined;
  return own && isBetter(own, score) ? own : undefined;
}

export function hintFor(plan: Plan, score: PlanScore, sample: Sample, request: Request): Hint | undefined {
  const { format, fields } = plan;
  // Text has no fields, so it would lose what a header or a solution means.
  const header = headerOf(format) ?? [];
  if (header.length > 1 || answersOf(byRole(fields)).length > 0) return undefined;
  const mayBeText =
    score.mayBeMisread &&
    !isBoardHeading(header[0]) &&
    !request.layout &&
    format.layout !== "text" &&
    fields.every(({ path }) => typeof path[0] !== "string");
  const text = mayBeText && betterAsText(score, sample, request);
  if (text) {
    const message = `--layout text finds ${plural(text.whole.length, "whole board")} at the start, and passes over the rest`;
    return { option: "--layout text", message };
  }
  const mayHaveSpaces = score.failures > 0 && !request.layout && format.layout === "grids";
  if (mayHaveSpaces && request.blank === undefined && betterAsText(score, sample, { ...request, blank: " " }))
    return { option: "--blank ' '", message: "the boards are whole if spaces are blanks, as with --blank ' '" };
  // The run tries a failing line at its own size by itself. Grids of several sizes are read as text.
  const mayBeMixed = mayBeText && format.layout === "grids" && !request.shape && !request.oneShape;
  if (mayBeMixed && betterAsText(score, sample, { ...request, anySize: true }))
    return { option: "--size any", message: "the records that fail are whole with --size any" };
  const message =
    "puzzles and their solutions alternate, and --alternate checks each as the solution of the one before";
  return alternates(plan, score) ? { option: "--alternate", message } : undefined;
}
