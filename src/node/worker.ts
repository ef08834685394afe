// The entry of a worker thread: it does the pool's jobs, one at a time and in order.
import { parentPort, workerData } from "node:worker_threads";
import { borrowEngine } from "../engine/index.js";
import { useWasmModule } from "../engine/wasm/module.js";
import { type ChunkJob, makeChunk } from "../generate/job.js";
import { type AuditJob, performAudit, performRange, type RangeJob } from "../run/jobs.js";
import { type PagesJob, performPages } from "../run/pages-ahead.js";
import { seekableOf } from "./files.js";
import type { WorkerSetup } from "./pool.js";

const setup = workerData as WorkerSetup;
if (setup.module) useWasmModule(setup.module);
const engine = borrowEngine(setup);

type AnyJob = AuditJob | ChunkJob | PagesJob | RangeJob;

function perform(job: Exclude<AnyJob, PagesJob>): unknown {
  if (job.type === "chunk") return makeChunk(job, engine);
  return job.type === "audit"
    ? performAudit(job, engine)
    : performRange(job, seekableOf(job.descriptor, job.size), engine);
}

async function answer(job: AnyJob): Promise<void> {
  if (job.type !== "pages") return parentPort!.postMessage(perform(job));
  const bodies = await performPages(job);
  parentPort!.postMessage(bodies, [...new Set(bodies.map(({ buffer }) => buffer as ArrayBuffer))]);
}

let last = Promise.resolve();
parentPort!.on("message", (job: AnyJob) => (last = last.then(() => answer(job))));
parentPort!.postMessage("ready");
