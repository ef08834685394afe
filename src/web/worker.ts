// Checks a file off the page's thread.
import { GridcheckError, messageOf } from "../boards/errors.js";
import type { Failure } from "../run/results.js";
import { runCheck, type RunSetup } from "../run/run.js";
import type { Summary } from "../run/summary.js";
import { fileSource, portablePlatform, type Source } from "../input/source.js";
import { jsonLine } from "../show/escape.js";
import { verdictLine } from "../show/phrases.js";
import { failureCard, FAILURES_DRAWN, reportBody } from "../show/report.js";
import type { News, Order } from "./messages.js";

const MS_BETWEEN_NEWS = 100;

function tell(news: News): void {
  // oxlint-disable-next-line require-post-message-target-origin -- a worker's postMessage takes no origin
  postMessage(news);
}

function sourceOf(file: File): Source {
  const readAt = async (position: number, into: Uint8Array): Promise<number> => {
    const bytes = await file
      .slice(position, position + into.length)
      .arrayBuffer()
      .catch((error: unknown) => {
        throw new GridcheckError("unreadable", `cannot read: ${messageOf(error)}`);
      });
    into.set(new Uint8Array(bytes));
    return bytes.byteLength;
  };
  return fileSource(file.name, file.size, () => ({ size: file.size, readAt }));
}

function check({ file, options }: Order, listeners: Partial<RunSetup>): Promise<Summary> {
  let lastNews = 0;
  return runCheck(options, {
    ...listeners,
    sources: [sourceOf(file)],
    platform: portablePlatform,
    onProgress({ records, bytes }) {
      if (Date.now() - lastNews < MS_BETWEEN_NEWS) return;
      lastNews = Date.now();
      tell({ type: "progress", records, share: bytes / file.size });
    },
  });
}

async function report(order: Order): Promise<News> {
  const cards: string[] = [];
  const options = { ...order.options, stats: order.options.kind === "sudoku" };
  const summary = await check(
    { ...order, options },
    { mostFailures: FAILURES_DRAWN, onFailure: (failure) => cards.push(failureCard(failure)) },
  );
  const status = summary.errors[0]?.message ?? verdictLine(summary);
  return { type: "report", html: reportBody(summary, cards), status, hasFindings: cards.length > 0 };
}

async function findings(order: Order): Promise<News> {
  // Blobs can go to disk, where strings cannot.
  const parts: Blob[] = [];
  const lines: string[] = [];
  const onFailure = ({ finding }: Failure): void => void lines.push(jsonLine(finding));
  await check(order, { onFailure, onBatch: () => void parts.push(new Blob(lines.splice(0))) });
  return { type: "findings", file: new Blob(parts, { type: "application/jsonl" }) };
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  (order.wants === "report" ? report(order) : findings(order)).then(tell, (error: unknown) =>
    tell({ type: "error", message: messageOf(error) }),
  );
});
