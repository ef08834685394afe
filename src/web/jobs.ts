// The job under way, and the bar that tells of it.
import { formatCount } from "../core/words.js";
import { part } from "./dom.js";
import type { News, Job, Outcome } from "./protocol.js";

const progress = part("progress") as HTMLProgressElement;
let worker: Worker | undefined;

export function stop(status: string, tone: "passed" | "failed" | "" = ""): void {
  worker?.terminate();
  worker = undefined;
  // Focus must not vanish with the button.
  if (document.activeElement === part("cancel")) part("check").focus();
  progress.hidden = part("cancel").hidden = true;
  Object.assign(part("status"), { textContent: status, className: tone });
}

/** A worker of its own for each job, so that stopping is immediate whatever it is doing. A stopped one never ends. */
export function start(job: Job, end: (outcome: Outcome) => void): void {
  stop(`Reading ${job.choice.name}`);
  progress.value = 0;
  progress.hidden = part("cancel").hidden = false;
  const own = (worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  const receive = (news: News): void => {
    if (own !== worker) return;
    if (news.type !== "progress") return end(news);
    progress.value = news.share;
    part("status").textContent = `${formatCount(news.records)} records so far`;
  };
  own.addEventListener("message", ({ data }: MessageEvent<News>) => receive(data));
  own.addEventListener("error", ({ message }) =>
    receive({ type: "error", message: message || "the checker did not load" }),
  );
  own.postMessage(job, []);
}
