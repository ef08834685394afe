import { GridcheckError } from "../boards/errors.js";
import { refuse } from "../boards/validate.js";
import { chunksOf, portablePlatform, streamSource } from "../read/input.js";
import { runCheck, type RunSetup } from "./run.js";
import type { Progress, RecordFinding, Summary } from "./summary.js";
import type { CheckOptions } from "./task.js";

export interface RunOptions extends CheckOptions {
  signal?: AbortSignal;
  /** Called for each failing record, in order. Without it no explanation is worked out. */
  onFinding?: (finding: RecordFinding) => void;
  /** Called after each batch. */
  onProgress?: (progress: Progress) => void;
}

export interface StreamOptions extends RunOptions {
  /** What findings call the input. Default "stream". */
  name?: string;
}

export function listenersOf({
  signal,
  onFinding,
  onProgress,
}: RunOptions): Pick<RunSetup, "signal" | "onFailure" | "onProgress"> {
  return { signal, onProgress, onFailure: onFinding && (({ finding }) => onFinding(finding)) };
}

/** Checks one input as it arrives. Rejects with a GridcheckError if the input is empty, damaged or ambiguous. */
export async function checkStream(
  bytes: ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>,
  options: StreamOptions,
): Promise<Summary> {
  const isStream = (value: typeof bytes): value is ReadableStream<Uint8Array> => "getReader" in Object(value);
  if (!isStream(bytes) && !(Symbol.asyncIterator in Object(bytes)))
    refuse("checkStream needs a ReadableStream or an AsyncIterable of Uint8Array");
  const { name = "stream" } = options ?? refuse("checkStream needs options with a kind");
  const source = streamSource(name, () => (isStream(bytes) ? chunksOf(bytes) : bytes));
  const summary = await runCheck(options, { sources: [source], platform: portablePlatform, ...listenersOf(options) });
  const [failed] = summary.errors;
  if (failed) throw new GridcheckError(failed.code, failed.message);
  return summary;
}
