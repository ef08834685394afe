// An option is hinted only if the sample was read with it, and that did better.
import type { Board } from "../core/codec.js";
import { answersOf } from "../core/fields.js";
import { countOf, inRows } from "../core/lists.js";
import { plural } from "../core/words.js";
import { puzzleOf } from "../puzzles/index.js";
import { draftsOf } from "./draft.js";
import type { Sample } from "./layout.js";
import { byRole, headerOf, type Hint, type Plan } from "./plan.js";
import type { PlanScore } from "./ranking.js";
import type { Request } from "./request.js";
import { scoreOf } from "./score.js";

interface Scored {
  plan: Plan;
  score: PlanScore;
}

/** It must cure every failure, and by reading more: only captions may be cured by passing over them. */
function isBetter(rival: PlanScore, { whole, failures, captions }: PlanScore): boolean {
  return (
    failures > 0 &&
    rival.failures === 0 &&
    (rival.whole.length > whole.length || (captions === failures && rival.whole.length === whole.length))
  );
}

function solves([puzzle, solution]: Board[]): boolean {
  const keepsClues = puzzle!.cells.every((clue, at) => clue === 0 || clue === solution!.cells[at]);
  return keepsClues && puzzle!.cells.includes(0) && !solution!.cells.includes(0);
}

function alternates({ plan: { kind, alternate }, score: { whole } }: Scored): boolean {
  const pairs = puzzleOf(kind)!.hasBlanks && !alternate ? inRows(whole.slice(0, whole.length & ~1), 2) : [];
  return countOf(pairs, solves) * 2 > pairs.length;
}

function isCuredByAnySize({ score }: Scored, sample: Sample, request: Request): boolean {
  if (score.failures === 0 || request.anySize || request.shape || request.oneShape) return false;
  // Records that bring their size are tried again by the run itself, so only text is left to try.
  const [draft] = draftsOf(sample, { ...request, anySize: true, layout: "text" });
  return draft?.plan !== undefined && !draft.objection && isBetter(scoreOf(draft.plan, sample, score.end), score);
}

export function hintFor(winner: Scored, rivals: readonly Scored[], sample: Sample, request: Request): Hint | undefined {
  const { format, fields } = winner.plan;
  // Text has no fields, so it would lose what a header or a solution means.
  if ((headerOf(format)?.length ?? 0) > 1 || answersOf(byRole(fields)).length > 0) return undefined;
  const text = rivals.find(({ plan }) => plan.format.layout === "text")?.score;
  if (text && isBetter(text, winner.score)) {
    const message = `--layout text finds ${plural(text.whole.length, "whole board")} at the start, and passes over the rest`;
    return { option: "--layout text", message };
  }
  if (text && format.layout === "grids" && isCuredByAnySize(winner, sample, request))
    return { option: "--size any", message: "the records that fail are whole with --size any" };
  const message =
    "puzzles and their solutions alternate, and --alternate checks each as the solution of the one before";
  return alternates(winner) ? { option: "--alternate", message } : undefined;
}
