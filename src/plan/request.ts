import type { RuleOptions } from "../boards/rules.js";
import type { KindName, Shape } from "../boards/shape.js";
import type { ReadOptions } from "../options/types.js";

/** What a reader is asked for. */
export interface Request extends ReadOptions, Pick<RuleOptions, "form" | "base"> {
  kind: KindName;
  /** The shape that the caller gave. */
  shape?: Shape;
  /** Whether the rules suit one shape only, so that no record may bring its own. */
  oneShape?: boolean;
  /** For a file to compare against, where `field` and `form` were chosen for other inputs and hold only if they suit. */
  isReference?: boolean;
}

/** For a second input, which holds one board a record and may be laid out quite differently. */
export function secondInputRequest(request: Request): Request {
  return { ...request, layout: undefined, field: undefined, solution: "none" };
}
