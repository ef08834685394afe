// Checks a file off the page's thread.
import { GridcheckError, messageOf } from "../boards/errors.js";
import { validateOptions } from "../options/validate.js";
import { check } from "../api/check.js";
import { fileSource, portablePlatform, type Source } from "../input/source.js";
import { kinds } from "../kinds/index.js";
import type { Sink } from "../run/results.js";
import type { Summary } from "../run/summary.js";
import { jsonLine } from "../show/escape.js";
import { verdictLine } from "../show/phrases.js";
import { FindingsSink } from "../sinks/findings.js";
import { HtmlSink } from "../sinks/html.js";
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

function checkFile({ file, options }: Order, sinks: readonly Sink[]): Promise<Summary> {
  validateOptions("the page", "stream", options);
  let lastNews = 0;
  const progress: Sink = {
    take(_, { records, bytes }) {
      if (Date.now() - lastNews < MS_BETWEEN_NEWS) return;
      lastNews = Date.now();
      tell({ type: "progress", records, share: bytes / file.size });
    },
  };
  return check(options, { sources: [sourceOf(file)], platform: portablePlatform, sinks: [...sinks, progress] });
}

async function report(order: Order): Promise<News> {
  const html = new HtmlSink();
  const summary = await checkFile(
    { ...order, options: { ...order.options, stats: kinds[order.options.kind].hasBlanks } },
    [html],
  );
  const status = summary.errors[0]?.message ?? verdictLine(summary);
  return { type: "report", html: html.body(summary), status, hasFindings: html.count > 0 };
}

async function findings(order: Order): Promise<News> {
  // Blobs can go to disk, where strings cannot.
  const parts: Blob[] = [];
  const lines: string[] = [];
  await checkFile(order, [
    new FindingsSink(({ finding }) => lines.push(jsonLine(finding))),
    { take: () => void parts.push(new Blob(lines.splice(0))) },
  ]);
  return { type: "findings", file: new Blob(parts, { type: "application/jsonl" }) };
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  (order.wants === "report" ? report(order) : findings(order)).then(tell, (error: unknown) =>
    tell({ type: "error", message: messageOf(error) }),
  );
});
