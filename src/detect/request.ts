// The caller's options are a partial plan, which detection completes.
import type { RuleOptions } from "../core/rules.js";
import type { Shape } from "../core/shape.js";
import type { CheckOptions, ReadOptions } from "../options/types.js";
import type { Checker } from "../puzzles/checker.js";
import type { Puzzle } from "../puzzles/puzzle.js";
import type { Plan } from "./plan.js";
import type { RankedPlan } from "./ranking.js";

export interface Request<Kind extends Checker = Puzzle>
  extends
    Omit<ReadOptions, "ignore">,
    Pick<RuleOptions, "form" | "base" | "partial">,
    Pick<CheckOptions, "join" | "keep" | "by" | "key" | "each" | "header" | "fillDown" | "allowEmpty"> {
  kind: Kind;
  ignore: readonly string[];
  /** The shape that the caller gave. */
  shape?: Shape;
  /** Whether each record has a size of its own. */
  anySize?: boolean;
  /** Is shown every plan that was tried on a sample, the winner first. */
  onRanking?: (ranking: readonly RankedPlan[]) => void;
  /** Whether the kind is only that of the first file, so that one of the other kind may not be passed over. */
  isKindGuessed?: boolean;
  /** Takes the place of detection. */
  plan?: Plan;
  /** Whether the rules suit one shape only, so that no record may bring its own. */
  oneShape?: boolean;
  /** Whether another input of the run holds arrays of numbers, which is then what `offset` is for. */
  hasArrays?: boolean;
  /** Whether its records are copied to a split. */
  isSplit?: boolean;
  /** Where the run has several inputs to check: the folders that all their names start with. */
  commonFolder?: string;
  /** Whether a slow pipe must fill the sample all the same. */
  waitsForSample?: boolean;
  /** For a file to compare against, where `field` and `form` were chosen for other inputs and hold only if they suit. */
  isAgainst?: boolean;
  /** Whether the run finds the solutions that records lack, so that an empty one is no fault. */
  findsSolutions?: boolean;
  /** Whether another input holds the reference. */
  hasReference?: boolean;
  /** For a file of answers, which may repeat the puzzles of another. */
  answers?: "solutions" | "reference";
}

/** For boards or for a table. */
export type AnyRequest = Request<Checker>;

export function isForBoards(request: AnyRequest): request is Request {
  return request.kind.name !== "table";
}

/** For a second input, which may be laid out quite differently. Fields that were named are the first input's. */
export function secondInputRequest<Kind extends Checker>(request: Request<Kind>): Request<Kind> {
  return {
    ...request,
    plan: undefined,
    layout: undefined,
    field: undefined,
    reference: undefined,
    hasReference: undefined,
    regionsField: undefined,
    cagesField: undefined,
    keep: undefined,
    by: undefined,
    isSplit: undefined,
    commonFolder: undefined,
    alternate: undefined,
    solution: request.solution && "none",
  };
}

/** Whether the run compares or keeps values beside the boards. */
export function usesValues(request: AnyRequest): boolean {
  return !isForBoards(request) || (request.keep ?? request.by ?? request.join) !== undefined;
}
