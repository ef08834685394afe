import { GridcheckError } from "../boards/errors.js";
import { refuse } from "../boards/validate.js";
import { chunksOf, type Platform, portablePlatform, streamSource } from "../input/source.js";
import { validateOptions } from "../options/validate.js";
import { runCheck, type RunSetup } from "../run/run.js";
import type { Progress, RecordFinding, Summary } from "../run/summary.js";
import type { CheckOptions } from "../options/types.js";

export interface RunOptions extends CheckOptions {
  signal?: AbortSignal;
  /** Called for each failing record, in order. A promise that it returns is awaited before the next batch. */
  onFinding?: (finding: RecordFinding) => unknown;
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
}: RunOptions): Pick<RunSetup, "signal" | "onFailure" | "onBatch" | "onProgress"> {
  if (!onFinding) return { signal, onProgress };
  const pending: unknown[] = [];
  const onBatch = async (): Promise<void> => {
    await Promise.all(pending.splice(0));
  };
  return { signal, onProgress, onBatch, onFailure: ({ finding }) => pending.push(onFinding(finding)) };
}

export type Bytes = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

export async function checkStreamOn(platform: Platform, bytes: Bytes, options: StreamOptions): Promise<Summary> {
  const isStream = (value: Bytes): value is ReadableStream<Uint8Array> => "getReader" in Object(value);
  if (!isStream(bytes) && !(Symbol.asyncIterator in Object(bytes)))
    refuse("checkStream needs a ReadableStream or an AsyncIterable of Uint8Array");
  validateOptions("checkStream", "stream", options);
  const source = streamSource(options.name ?? "stream", () => (isStream(bytes) ? chunksOf(bytes) : bytes));
  const summary = await runCheck(options, { sources: [source], platform, ...listenersOf(options) });
  const [failed] = summary.errors;
  if (failed) throw new GridcheckError(failed.code, failed.message);
  return summary;
}

/** Checks one input as it arrives. Rejects with a GridcheckError if the input is empty, damaged or ambiguous. */
export function checkStream(bytes: Bytes, options: StreamOptions): Promise<Summary> {
  return checkStreamOn(portablePlatform, bytes, options);
}
