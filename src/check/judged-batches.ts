// A file's batches, judged and in order, on as many threads as pay.
import type { Engine } from "../engine/engine.js";
import { MOST_BATCH_RECORDS } from "../engine/workspace.js";
import type { Batch, Records } from "../read/batch.js";
import type { BoardFile } from "../read/board-file.js";
import { nextBoundary, rangeBatches, recordsAt } from "../read/ranges.js";
import { inOrder, type Started } from "./in-order.js";
import { type AuditJob, performAudit, performRange, type Pool, type RangeJob, type RangeResult } from "./jobs.js";
import { heavyBatchRecords, isHeavy, judge, type Judged, judgeFully } from "./judge.js";
import { rulesOf, type Task } from "./task.js";

/** `records` is absent, and the verdicts may be, when the batch holds no wanted verdict. */
export type JudgedBatch = Judged & { records?: Records };

/** When threads pay. Starting one takes tens of milliseconds. */
export interface Sharing {
  rangeBytes: number;
  /** A file gets a thread for each this many bytes. */
  bytesPerThread: number;
  /** Heavy work gets threads once it has run this long. */
  soloMs: number;
}

export const usualSharing: Sharing = { rangeBytes: 4 << 20, bytesPerThread: 32 << 20, soloMs: 5 };

export interface Workplace {
  engine: Engine;
  task: Task;
  pool: Pool | undefined;
  sharing: Sharing;
  /** A bit for each verdict whose records will be looked at. */
  wanted(): number;
}

async function* judgeHere(batches: AsyncIterable<Batch>, { notation }: BoardFile, { engine, task }: Workplace): AsyncGenerator<JudgedBatch> {
  for await (const batch of batches) {
    yield { ...judgeFully(engine, rulesOf(task, notation, batch.shape), batch, task), records: batch.records };
  }
}

/** This thread reads everything and hands out the searches. It takes one itself whenever the others have enough. */
async function* startAudits(batches: AsyncIterable<Batch>, { notation }: BoardFile, { engine, task, sharing }: Workplace, pool: Pool): AsyncGenerator<Started<JudgedBatch>> {
  let soloMs = 0;
  for await (const batch of batches) {
    if (soloMs >= sharing.soloMs) pool.grow(Math.max(1, Math.ceil(soloMs / 8)));
    const { shape } = batch;
    const judged = { ...judge(engine, rulesOf(task, notation, shape), batch, task), records: batch.records.keep() };
    const job: AuditJob = { type: "audit", task, notation, shape, boards: batch.boards[0]!.slice(), verdicts: judged.verdicts };
    const started = performance.now();
    const result = pool.offer(job)?.then((audited) => ({ ...judged, ...audited })) ?? { ...judged, ...performAudit(job, engine) };
    soloMs += performance.now() - started;
    yield { result };
  }
}

type Divisible = NonNullable<BoardFile["divisible"]>;

async function* startRanges(from: number, { file, layout }: Divisible, workplace: Workplace, pool: Pool): AsyncGenerator<Started<[RangeJob, RangeResult]>> {
  const { engine, task, sharing } = workplace;
  while (from < file.size) {
    const to = await nextBoundary(file, layout, from, sharing.rangeBytes);
    const job: RangeJob = { type: "range", task, layout, descriptor: file.descriptor, size: file.size, from, to, wanted: workplace.wanted() };
    yield { result: pool.offer(job)?.then((result) => [job, result]) ?? [job, await performRange(job, file, engine)] };
    from = to;
  }
}

/** Each thread reads its own ranges. A range counts only if it began where the one before it ended. */
async function* judgeRanges(boardFile: BoardFile, divisible: Divisible, workplace: Workplace, pool: Pool, rangeEngine: Engine): AsyncGenerator<JudgedBatch> {
  const { place } = boardFile;
  const { file, layout } = divisible;
  for await (const [{ from, to }, result] of inOrder(startRanges(place.offset, divisible, { ...workplace, engine: rangeEngine }, pool))) {
    if (from !== place.offset || !result.place) {
      yield* judgeHere(rangeBatches(file, layout, workplace.engine, place, to), boardFile, workplace);
      continue;
    }
    for (const batch of result.batches) yield { ...batch, records: batch.extent && recordsAt(file, layout, batch.extent, place.line) };
    place.offset = result.place.offset;
    place.line += result.place.line;
    place.skippedLines += result.place.skippedLines;
  }
}

/** `spareEngine` lets this thread work on a later range while an earlier one is being read again. */
export function judgedBatches(file: BoardFile, workplace: Workplace, spareEngine: () => Engine): AsyncIterable<JudgedBatch> {
  const { engine, task, pool, sharing } = workplace;
  const rules = rulesOf(task, file.notation, file.notation.shape);
  if (isHeavy(task)) {
    const batches = file.batches(engine, heavyBatchRecords(engine, rules));
    return pool ? inOrder(startAudits(batches, file, workplace, pool)) : judgeHere(batches, file, workplace);
  }
  const threads = Math.floor((file.divisible?.file.size ?? 0) / sharing.bytesPerThread);
  if (!pool || !file.divisible || threads < 2) return judgeHere(file.batches(engine, MOST_BATCH_RECORDS), file, workplace);
  pool.grow(threads - 1);
  return judgeRanges(file, file.divisible, workplace, pool, spareEngine());
}
