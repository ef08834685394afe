// The jobs under way, and the bar that tells of them. There is one check at most, and downloads go on beside it.
import { formatCount } from "../core/words.js";
import { part } from "./dom.js";
import type { News, Job, Outcome } from "./protocol.js";

type Tone = "passed" | "failed" | "";

const progress = part("progress") as HTMLProgressElement;
const running = new Map<Worker, Job>();

export function tell(status: string, tone: Tone = ""): void {
  const isIdle = running.size === 0;
  // Focus must not vanish with the button.
  if (isIdle && document.activeElement === part("cancel")) part("check").focus();
  progress.hidden = part("cancel").hidden = isIdle;
  Object.assign(part("status"), { textContent: status, className: tone });
}

function end(worker: Worker): void {
  worker.terminate();
  running.delete(worker);
}

export function stopCheck(status: string, tone?: Tone): void {
  for (const [worker, { download }] of running) if (!download) end(worker);
  tell(status, tone);
}

export function stopAll(status: string): void {
  for (const worker of running.keys()) end(worker);
  tell(status);
}

/** A worker of its own for each job, so that stopping is immediate whatever it is doing. A stopped one has no outcome. */
export function start(job: Job, finish: (outcome: Outcome) => void): void {
  if (!job.download) stopCheck("");
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  running.set(worker, job);
  progress.value = 0;
  tell(`Reading ${job.choice.name}`);
  const receive = (news: News): void => {
    if (!running.has(worker)) return;
    if (news.type !== "progress") {
      end(worker);
      return finish(news);
    }
    if (worker !== [...running.keys()].at(-1)) return;
    progress.value = news.share;
    tell(`${job.download ? "Saving: " : ""}${formatCount(news.records)} records so far`);
  };
  worker.addEventListener("message", ({ data }: MessageEvent<News>) => receive(data));
  worker.addEventListener("error", ({ message }) =>
    receive({ type: "error", message: message || "the checker did not load" }),
  );
  worker.postMessage(job, []);
}
