// What detection proposes, and what it learns of each proposal.
import type { Board } from "../core/codec.js";
import { GridcheckError } from "../core/errors.js";
import type { Plan } from "./plan.js";

/** A plan that might read the sample. */
export interface Draft extends Pick<Plan, "kind" | "format"> {
  /** Absent where a phase has refused. */
  plan?: Plan;
  /** Why it must not be used as it is. */
  objection?: GridcheckError;
  /** About how many cells it would read, as its fields show. */
  estimate: number;
}

export interface PlanScore {
  /** The cells of its boards, each board's weighed by how well they fit the rules. */
  cells: number;
  /** Records with half a board or more. */
  boards: number;
  /** Records that are malformed or hold a board that is not read, and faults that would stop the run. */
  failures: number;
  /** Whether any failure has words or rows of another width, and so might be more than damage. */
  mayBeMisread: boolean;
  /** Records with words and no board. */
  captions: number;
  /** Whether every board has as many such records above it, and the first has a title like them. */
  areCaptionsRegular: boolean;
  /** Whether some board is too like its kind to be anything else. */
  isSound: boolean;
  /** Whether three quarters of the records pass, their boards fit well, and those hold most of the numbers in the text. */
  readsMost: boolean;
  /** The boards that have every cell. */
  whole: Board[];
  /** How far into a text it read. */
  end: number;
}

export interface RankedPlan extends Draft {
  /** Absent for a draft that has no plan to run. */
  score?: PlanScore;
  points: number;
}
