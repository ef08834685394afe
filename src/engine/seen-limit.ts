import { GridcheckError } from "../core/errors.js";
import { formatCount } from "../core/words.js";

export function seenSetFull(most: number): GridcheckError {
  const reason = `it holds at most ${formatCount(most)} different boards, memory allowing`;
  return new GridcheckError("past-limit", `the set of boards seen is full: ${reason}`);
}
