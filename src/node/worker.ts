// The entry of a worker thread: it does the pool's jobs, one at a time and in order.
import { parentPort, workerData } from "node:worker_threads";
import { type Job, performAudit, performRange } from "../run/jobs.js";
import { borrowEngine } from "../engine/index.js";
import { useWasmModule } from "../engine/wasm/module.js";
import { seekableOf } from "./files.js";
import type { WorkerSetup } from "./pool.js";

const setup = workerData as WorkerSetup;
if (setup.module) useWasmModule(setup.module);
const engine = borrowEngine(setup);

parentPort!.on("message", (job: Job) => {
  parentPort!.postMessage(
    job.type === "audit" ? performAudit(job, engine) : performRange(job, seekableOf(job.descriptor, job.size), engine),
  );
});
parentPort!.postMessage("ready");
