// Worker threads. Each has an engine of its own, and takes jobs only once it says that it is ready.
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { GridcheckError, messageOf } from "../core/errors.js";
import type { EngineName } from "../engine/engine.js";
import { wasmModule } from "../engine/wasm/module.js";
import { MAX_THREADS } from "../options/types.js";
import type { Job, Pool } from "../run/jobs.js";

/** The last argument of a worker thread. No command line can hold it. */
export const WORKER_MARK = "\0worker";

export interface WorkerSetup {
  engine: EngineName;
  /** Sharing the compiled module also shares the code that V8 has optimised. */
  module: WebAssembly.Module | undefined;
}

/** Enough that a thread does not run dry while this one is busy with a job of its own. */
const MAX_QUEUED = 3;

interface Thread {
  worker: Worker;
  isReady: boolean;
  hasFailed?: boolean;
  waiting: { resolve(result: unknown): void; reject: (error: Error) => void }[];
}

export class WorkerPool implements Pool {
  size = 0;
  /** Threads that it may start. */
  readonly most: number;
  #engine: EngineName = "wasm";
  readonly #threads: Thread[] = [];
  #failure: GridcheckError | undefined;

  /** `threads` counts the caller's. */
  constructor(threads = Math.min(availableParallelism(), MAX_THREADS)) {
    this.most = threads - 1;
  }

  get isStarting(): boolean {
    return this.#threads.some(({ isReady, hasFailed }) => !isReady && !hasFailed);
  }

  grow(size: number): void {
    this.prepare(this.#engine, size);
    this.size = Math.max(this.size, Math.min(size, this.most));
  }

  prepare(engine: EngineName, size: number): void {
    this.#engine = engine;
    while (this.#threads.length < Math.min(size, this.most)) {
      // Loaded only now, since most runs start no thread.
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      const workerData: WorkerSetup = {
        engine,
        module: engine === "ts" ? undefined : wasmModule(),
      };
      const worker = new Worker(new URL("cli.cjs", import.meta.url), {
        workerData,
        argv: [WORKER_MARK],
        execArgv: [],
        stdout: true,
        stderr: true,
      });
      const thread: Thread = { worker, isReady: false, waiting: [] };
      const fail = (reason: string): void => {
        // One that never started, as under a tight limit on memory, had no work. The others do without it.
        if (!thread.isReady) return void (thread.hasFailed = true);
        this.#failure ??= new GridcheckError("worker-failed", `a worker thread died: ${reason}`);
        for (const { reject } of thread.waiting.splice(0)) reject(this.#failure);
      };
      worker.on("message", (result: unknown) =>
        thread.isReady ? thread.waiting.shift()?.resolve(result) : (thread.isReady = true),
      );
      worker.on("error", (error) => fail(messageOf(error)));
      worker.on("exit", (status) => fail(`it exited with status ${status}`));
      this.#threads.push(thread);
    }
  }

  offer<Result>(job: Job<Result>): Promise<Result> | undefined {
    if (this.#failure) throw this.#failure;
    for (let queued = 0; queued < MAX_QUEUED; queued++) {
      const thread = this.#threads.find(({ isReady, waiting }) => isReady && waiting.length === queued);
      if (!thread) continue;
      this.size = Math.max(this.size, this.#threads.indexOf(thread) + 1);
      thread.worker.postMessage(job);
      return new Promise((resolve, reject) => thread.waiting.push({ resolve, reject }));
    }
    return undefined;
  }

  close(): void {
    for (const { worker } of this.#threads) void worker.terminate();
  }
}
