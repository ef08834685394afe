// Checks files off the page's thread.
import { messageOf } from "../boards/errors.js";
import { validateOptions } from "../options/validate.js";
import { check } from "../api/check.js";
import { portablePlatform } from "../input/source.js";
import { kinds } from "../kinds/index.js";
import type { Sink } from "../run/results.js";
import type { Summary } from "../run/summary.js";
import { jsonLine } from "../show/escape.js";
import { verdictLine } from "../show/phrases.js";
import { FindingsSink } from "../sinks/findings.js";
import { HtmlSink } from "../sinks/html.js";
import type { News, Order } from "./messages.js";
import { sourceOf } from "./sources.js";

const MS_BETWEEN_NEWS = 100;

function tell(news: News): void {
  // oxlint-disable-next-line require-post-message-target-origin -- a worker's postMessage takes no origin
  postMessage(news);
}

function checkChoice({ choice, options }: Order, sinks: readonly Sink[]): Promise<Summary> {
  validateOptions("the page", "stream", options);
  let lastNews = 0;
  const progress: Sink = {
    take(_, { records, bytes, totalBytes }) {
      if (Date.now() - lastNews < MS_BETWEEN_NEWS) return;
      lastNews = Date.now();
      tell({ type: "progress", records, share: bytes / (totalBytes || 1) });
    },
  };
  return check(options, { sources: [sourceOf(choice)], platform: portablePlatform, sinks: [...sinks, progress] });
}

async function report(order: Order): Promise<News> {
  const html = new HtmlSink();
  const summary = await checkChoice(
    { ...order, options: { ...order.options, stats: kinds[order.options.kind].hasBlanks } },
    [html],
  );
  const [error] = summary.errors;
  const culprit = error?.input === order.choice.name ? "" : `${error?.input}: `;
  const status = error ? culprit + error.message : verdictLine(summary);
  return { type: "report", html: html.document(summary), status, hasFindings: html.cards.length > 0 };
}

async function findings(order: Order): Promise<News> {
  // Blobs can go to disk, where strings cannot.
  const parts: Blob[] = [];
  const lines: string[] = [];
  await checkChoice(order, [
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
