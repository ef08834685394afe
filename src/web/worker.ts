// Checks files off the page's thread.
import { check } from "../api/check.js";
import { messageOf } from "../core/errors.js";
import { portablePlatform as platform } from "../io/source.js";
import { validateOptions } from "../options/validate.js";
import { HtmlSink } from "../output/sinks/html.js";
import { puzzleOf } from "../puzzles/index.js";
import { checkers } from "../run/checkers.js";
import type { Sink } from "../run/results.js";
import { planOf, withKind } from "../run/sniff.js";
import type { Summary } from "../run/summary.js";
import { BlobDestination, nameOf, sinkFor } from "./downloads.js";
import { CHANGED, type Download, type Fields, type Job, type News, type Outcome, type Report } from "./protocol.js";
import { sourcesOf } from "./sources.js";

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

async function report({ choice, options: asked, otherKind }: Job): Promise<Report> {
  const { options } = await withKind(sourcesOf(choice)[0]!, otherKind ? [asked, otherKind] : [asked], { platform });
  const html = new HtmlSink(CARDS_OF_EACH_CODE);
  const summary = await checkChoice({ choice, options: { ...options, stats: puzzleOf(options.kind)?.hasBlanks } }, [
    html,
  ]);
  return { type: "report", summary, cards: html.cards };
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

/** So that a key can be picked from them. */
async function columnsOf({ choice, options: { kind, header } }: Job): Promise<Fields | undefined> {
  if (kind !== "table") return undefined;
  const plan = await planOf(sourcesOf(choice)[0]!, { kind: checkers.table, header, ignore: [] }, { platform }).catch(
    () => {},
  );
  return plan?.fields.map(({ name, role }) => ({ name, role }));
}

async function fulfil(job: Job): Promise<Outcome> {
  try {
    return await (job.download ? write(job, job.download.what, job.download.shown) : report(job));
  } catch (error) {
    return { type: "error", message: messageOf(error), fields: await columnsOf(job) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Job>) => void fulfil(data).then(tell));
