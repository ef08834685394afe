// The jobs under way, and the bar that tells of them. There is one check at most, and downloads go on beside it.
import { plural } from "../core/words.js";
import { part } from "./dom.js";
import type { News, Job, Outcome } from "./protocol.js";

type Tone = "passed" | "failed" | "";

const progress = part("progress") as HTMLProgressElement;
const running = new Map<Worker, Job>();

/** Downloads have a line of their own, so that they hide no verdict. */
export function tell(status: string, tone: Tone = "", line: "status" | "saving" = "status"): void {
  const isIdle = running.size === 0;
  // Focus must not vanish with the button.
  if (isIdle && document.activeElement === part("cancel")) part("check").focus();
  progress.hidden = part("cancel").hidden = isIdle;
  Object.assign(part(line), { textContent: status, className: tone });
}

function lineOf({ download }: Job): "status" | "saving" {
  return download ? "saving" : "status";
}

function end(worker: Worker): void {
  worker.terminate();
  running.delete(worker);
}

export function stopCheck(status: string, tone?: Tone): void {
  for (const [worker, { download }] of running) if (!download) end(worker);
  tell(status, tone);
}

export function cancelAll(): void {
  for (const [worker, job] of running) {
    end(worker);
    tell("Cancelled.", "", lineOf(job));
  }
}

/** A worker of its own for each job, so that stopping is immediate whatever it is doing. A stopped one has no outcome. */
export function start(job: Job, finish: (outcome: Outcome) => void): void {
  if (!job.download) stopCheck("");
  if (running.size === 0) tell("", "", "saving");
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  running.set(worker, job);
  progress.value = 0;
  tell(job.download ? "Saving" : `Reading ${job.choice.name}`, "", lineOf(job));
  const receive = (news: News): void => {
    if (!running.has(worker)) return;
    if (news.type !== "progress") {
      end(worker);
      return finish(news);
    }
    if (worker !== [...running.keys()].at(-1)) return;
    progress.value = news.share;
    tell(`${job.download ? "Saving: " : ""}${plural(news.records, "record")} so far`, "", lineOf(job));
  };
  worker.addEventListener("message", ({ data }: MessageEvent<News>) => receive(data));
  worker.addEventListener("error", ({ message }) =>
    receive({ type: "error", message: message || "the checker did not load" }),
  );
  worker.postMessage(job, []);
}
