import { GridcheckError } from "../core/errors.js";
import { refuse } from "../core/validate.js";
import type { Plan } from "../detect/plan.js";
import { chunksOf, type Platform, portablePlatform, type Source, streamSource } from "../io/source.js";
import type { CheckOptions, ReadOptions } from "../options/types.js";
import { validateOptions } from "../options/validate.js";
import { FindingsSink } from "../output/sinks/findings.js";
import { resultsSink } from "../output/sinks/results/sink.js";
import type { Sink } from "../run/results.js";
import { planOf } from "../run/sniff.js";
import type { Progress, RecordFinding, Summary } from "../run/summary.js";
import { type PlanOptions, resolveOptions } from "../run/task.js";
import { check } from "./check.js";
import { type ResultBatch, toResultBatch } from "./results.js";

export interface RunOptions extends Omit<CheckOptions, "join">, PlanOptions {
  signal?: AbortSignal;
  /** Called for each failing record, in order. A promise that it returns is awaited before the next batch. */
  onFinding?: (finding: RecordFinding) => unknown;
  /** Called with the results of each batch, in order. A promise that it returns is awaited. */
  onResults?: (batch: ResultBatch) => unknown;
  /** Called after each batch. A promise that it returns is awaited. */
  onProgress?: (progress: Progress) => unknown;
}

export interface StreamOptions extends RunOptions {
  /** What findings call the input. Default "stream". */
  name?: string;
}

export interface SniffOptions
  extends ReadOptions, Pick<RunOptions, "kind" | "size" | "form" | "base" | "partial" | "plan" | "signal"> {}

export function sinksFor(options: RunOptions): Sink[] {
  const { onFinding, onResults, onProgress, keep } = options;
  if (keep && !onResults) refuse("keep adds fields to the results, so it needs onResults");
  const sinks: (Sink | undefined)[] = [
    onFinding && new FindingsSink(({ finding }) => onFinding(finding)),
    onResults && resultsSink(options, (table) => onResults(toResultBatch(table))),
    onProgress && { take: (_, progress) => onProgress(progress) },
  ];
  return sinks.filter((sink): sink is Sink => Boolean(sink));
}

export type Bytes = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

export function sourceOf(bytes: Bytes, name = "stream"): Source {
  const isStream = (value: Bytes): value is ReadableStream<Uint8Array> => "getReader" in Object(value);
  if (!isStream(bytes) && !(Symbol.asyncIterator in Object(bytes)))
    refuse("the input must be a ReadableStream or an AsyncIterable of Uint8Array");
  return streamSource(name, () => (isStream(bytes) ? chunksOf(bytes) : bytes));
}

export async function checkStreamOn(platform: Platform, bytes: Bytes, options: StreamOptions): Promise<Summary> {
  validateOptions("checkStream", "stream", options);
  const summary = await check(options, {
    sources: [sourceOf(bytes, options.name)],
    platform,
    signal: options.signal,
    sinks: sinksFor(options),
  });
  const [failed] = summary.errors;
  if (failed) throw new GridcheckError(failed.code, failed.message);
  return summary;
}

export async function sniffOn(platform: Platform, source: Source, options: SniffOptions): Promise<Plan> {
  validateOptions("sniffing", "sniff", options);
  return planOf(source, (await resolveOptions(options, false)).request, { platform, signal: options.signal });
}

/** Checks one input as it arrives. Rejects with a GridcheckError if the input is empty, damaged or ambiguous. */
export function checkStream(bytes: Bytes, options: StreamOptions): Promise<Summary> {
  return checkStreamOn(portablePlatform, bytes, options);
}

/** The plan by which `checkStream` would read this input. It reads a sample, and lets the stream go. */
export async function sniffStream(bytes: Bytes, options: SniffOptions): Promise<Plan> {
  return sniffOn(portablePlatform, sourceOf(bytes), options);
}
