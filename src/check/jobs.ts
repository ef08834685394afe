// The work that a thread can take. Jobs and their results are plain data.
import { GridcheckError } from "../boards/errors.js";
import type { Cells, Shape } from "../boards/shape.js";
import type { Engine } from "../engine/engine.js";
import type { Notation } from "../read/cells/notation.js";
import { type DivisibleLayout, type Extent, extentOf, rangeBatches } from "../read/ranges.js";
import type { Place } from "../read/board-file.js";
import type { Seekable } from "../read/stream.js";
import { audit, type Audited, type Judged, judgeFully } from "./judge.js";
import { rulesOf, type Task } from "./task.js";

/** Read and judge the records that start in a range of a file. */
export interface RangeJob {
  type: "range";
  task: Task;
  layout: DivisibleLayout;
  descriptor: number | undefined;
  size: number;
  from: number;
  to: number;
  /** A bit for each verdict whose records will be looked at. */
  wanted: number;
}

export interface RangeResult {
  /** A batch has an extent if it holds a wanted record. */
  batches: (Judged & { extent?: Extent })[];
  /** Where reading stopped, with lines counted from 0. Absent when it failed. */
  place?: Place;
}

/** Search boards, or key them, that another thread has read. */
export interface AuditJob {
  type: "audit";
  task: Task;
  notation: Notation;
  shape: Shape;
  boards: Cells;
  verdicts: Uint8Array;
}

export type Job = RangeJob | AuditJob;
export type ResultOf<Each extends Job> = Each extends RangeJob ? RangeResult : Audited;

/** Threads besides the caller's. */
export interface Pool {
  /** Threads started so far. */
  readonly size: number;
  /** Starts threads until there are this many, or as many as are allowed. */
  grow(size: number): void;
  /** Undefined when no thread is ready for more. Rejects if the thread dies. */
  offer<Each extends Job>(job: Each): Promise<ResultOf<Each>> | undefined;
}

const NO_VERDICTS = new Uint8Array();

export async function performRange({ task, layout, from, to, wanted }: RangeJob, file: Seekable, engine: Engine): Promise<RangeResult> {
  const batches: RangeResult["batches"] = [];
  const place = { offset: from, line: 0, skippedLines: 0 };
  try {
    for await (const batch of rangeBatches(file, layout, engine, place, to)) {
      const judged = judgeFully(engine, rulesOf(task, layout.notation, batch.shape), batch, task);
      const isWanted = judged.counts.some((count, verdict) => count > 0 && wanted & (1 << verdict));
      batches.push(isWanted ? { ...judged, extent: extentOf(batch.records) } : { ...judged, verdicts: task.stats ? judged.verdicts : NO_VERDICTS });
    }
  } catch (error) {
    // Only the caller knows whether the range began at a record, and on which line. It will read this one itself.
    if (error instanceof GridcheckError) return { batches: [] };
    throw error;
  }
  return { batches, place };
}

export function performAudit({ task, notation, shape, boards, verdicts }: AuditJob, engine: Engine): Audited {
  return audit(engine, rulesOf(task, notation, shape), task, boards, verdicts);
}
