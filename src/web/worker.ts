// Checks files off the page's thread.
import { check } from "../api/check.js";
import { messageOf } from "../core/errors.js";
import { portablePlatform as platform } from "../io/source.js";
import { validateOptions } from "../options/validate.js";
import { HtmlSink } from "../output/sinks/html.js";
import type { Sink } from "../run/results.js";
import { withKind } from "../run/sniff.js";
import type { Summary } from "../run/summary.js";
import { CHANGED, type Advice, type Download, type Job, type News, type Outcome, type Report } from "./protocol.js";
import { culpritsOf } from "./work/culprits.js";
import { BlobDestination, nameOf, sinkFor } from "./work/downloads.js";
import { headingsOf } from "./work/headings.js";
import { FirstPuzzleSink, showPuzzle } from "./work/lone-puzzle.js";
import { sourcesOf } from "./work/sources.js";

const MS_BETWEEN_NEWS = 100;
const CARDS_OF_EACH_CODE = 120;

function tell(news: News): void {
  // oxlint-disable-next-line require-post-message-target-origin -- a worker's postMessage takes no origin
  postMessage(news);
}

function checkChoice({ choice, options }: Job, sinks: readonly Sink[]): Promise<Summary> {
  validateOptions("the page", "stream", options);
  let lastNews = 0;
  const progress: Sink = {
    take(_, { records, bytes, totalBytes }) {
      if (Date.now() - lastNews < MS_BETWEEN_NEWS) return;
      lastNews = Date.now();
      tell({ type: "progress", records, share: bytes / (totalBytes || 1) });
    },
  };
  return check(options, { sources: sourcesOf(choice), platform, sinks: [...sinks, progress] });
}

/** An input that no kind can read keeps the form's, so that a table with other columns is still one. */
async function withOwnKind(job: Job): Promise<Job> {
  if (!job.kinds) return job;
  const { options, isUnread } = await withKind(sourcesOf(job.choice)[0]!, job.kinds, { platform });
  return isUnread && job.options.kind === "table" ? job : { ...job, options };
}

/** `mayBeTable` looks for headings though another kind was asked for. */
async function adviceFor({ choice, options }: Job, error?: string, mayBeTable = false): Promise<Advice> {
  const sources = sourcesOf(choice);
  return {
    headings: options.kind === "table" || mayBeTable ? await headingsOf(sources, options) : undefined,
    culprits: error === undefined ? [] : await culpritsOf(error, sources[0]!, options),
  };
}

async function report(job: Job): Promise<Report> {
  const [html, first] = [new HtmlSink(CARDS_OF_EACH_CODE), new FirstPuzzleSink()];
  const summary = await checkChoice(job, [html, first]);
  const [error] = summary.errors;
  return {
    type: "report",
    summary,
    scope: html.scope,
    cards: html.cards,
    puzzle: summary.records === 1 && first.puzzle ? showPuzzle(first.puzzle) : undefined,
    ...(await adviceFor(job, error?.message, summary.records === 0 && error?.code === "no-boards")),
  };
}

function gistOf({ records, codes, errors }: Summary): string {
  return JSON.stringify([records, codes, errors]);
}

async function write(job: Job, what: Download, shown: Summary): Promise<Outcome> {
  const [name, destination] = [nameOf(what, shown, job.options), new BlobDestination()];
  const sink = await sinkFor(what, name, destination, job.options);
  const summary = await checkChoice(job, [sink, { take: () => destination.flush() }]);
  if (gistOf(summary) !== gistOf(shown)) return { type: "error", message: summary.errors[0]?.message ?? CHANGED };
  await sink.finish?.();
  return { type: "file", file: destination.toFile(name) };
}

async function fulfil(asked: Job): Promise<Outcome> {
  let job = asked;
  try {
    job = await withOwnKind(asked);
    return await (job.download ? write(job, job.download.what, job.download.shown) : report(job));
  } catch (error) {
    const message = messageOf(error);
    return { type: "error", message, ...(await adviceFor(job, message).catch(() => ({}))) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Job>) => void fulfil(data).then(tell));
