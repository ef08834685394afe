// The command and its worker threads share one bundle, and so one code cache.
import { WORKER_MARK } from "../node/pool.js";

void (process.argv.at(-1) === WORKER_MARK ? import("../node/worker.js") : import("./main.js"));
