// What every command does around its work: outputs that are whole or absent, and an exit status.
import { VALID } from "../core/verdicts.js";
import { ClosedPipe } from "../node/output.js";
import type { Outputs } from "../node/outputs.js";
import type { Sink } from "../run/results.js";
import { complain, EXIT } from "./terminal.js";

export interface Outcome {
  hasFindings: boolean;
  /** For work that judges nothing, and so has not failed if its reader has had enough. */
  mayStopEarly?: boolean;
  /** One for each input that could not be read. */
  errors: { input: string; message: string }[];
}

export function statusSink(outcome: Outcome): Sink {
  return { take: ({ counts, count }) => void (outcome.hasFindings ||= counts[VALID] !== count) };
}

/** `work` fills in the outcome as it goes, so that a closed pipe still tells of the findings so far. */
export async function withOutputs(
  outputs: Outputs,
  work: (outputs: Outputs, outcome: Outcome) => Promise<void>,
): Promise<number> {
  const outcome: Outcome = { hasFindings: false, errors: [] };
  let isCutShort = false;
  try {
    try {
      await work(outputs, outcome);
      await (outcome.errors.length > 0 ? outputs.flush() : outputs.commit());
    } catch (error) {
      if (!(error instanceof ClosedPipe)) throw error;
      isCutShort = true;
    }
    for (const { input, message } of outcome.errors) complain(`${input}: ${message}`);
    const { unfinished } = outputs;
    if (unfinished.length > 0)
      complain(`${unfinished.join(", ")}: not written, since ${isCutShort ? "a pipe closed early" : "the run failed"}`);
    if (outcome.errors.length + unfinished.length > 0) return EXIT.failed;
    if (outcome.hasFindings) return EXIT.findings;
    return isCutShort && !outcome.mayStopEarly ? EXIT.failed : EXIT.valid;
  } finally {
    outputs.discard();
  }
}
