// npm start: streams a few million boards of each kind, shows a finding, and times plain TypeScript beside it.
import { checkStream } from "gridcheck";
import { formatCount } from "../src/core/words.js";
import { portablePlatform, streamSource } from "../src/io/source.js";
import { verdictLine } from "../src/output/show/phrases.js";
import { showFailure } from "../src/output/show/text.js";
import { FindingsSink } from "../src/output/sinks/findings.js";
import { run } from "../src/run/run.js";
import { asText, type Kind, makeBoards, validAmong } from "./boards.js";
import { raceKind } from "./kernels.js";

const BLOCK = 20_000;
const JOBS = [
  { kind: "sudoku", title: "Sudoku boards, one a line", count: 5_000_000 },
  { kind: "tour", title: "knight's tours, as JSON Lines", count: 2_000_000 },
] as const;
/** Enough for a steady rate. */
const PLAIN_COUNT = 100_000;

async function* repeated(block: Uint8Array, count: number): AsyncGenerator<Uint8Array> {
  for (let sent = 0; sent < count; sent += BLOCK) yield block;
}

async function rateOf(kind: Kind, block: Uint8Array, count: number, engine: "wasm" | "ts"): Promise<number> {
  const summary = await checkStream(repeated(block, count), { kind, engine });
  if (summary.records !== count || summary.valid !== validAmong(count))
    throw new Error(`wrong answer: ${verdictLine(summary)}`);
  const rate = count / summary.seconds;
  console.log(`${summary.engine.padEnd(4)} ${formatCount(rate).padStart(11)} a second   ${verdictLine(summary)}`);
  return rate;
}

for (const { kind, title, count } of JOBS) {
  console.log(`\n== ${formatCount(count)} ${title} ==\n`);
  const block = asText(kind, makeBoards(kind, BLOCK).cells);
  await run(
    { kind, failFast: true },
    {
      sources: [streamSource("stream", () => repeated(block, BLOCK))],
      platform: portablePlatform,
      sinks: [new FindingsSink((failure) => process.stdout.write(showFailure(failure, (_, text) => text)))],
    },
  );
  const speedUp = (await rateOf(kind, block, count, "wasm")) / (await rateOf(kind, block, PLAIN_COUNT, "ts"));
  console.log(`${speedUp.toFixed(0)} times as fast as the plain TypeScript engine, reading included`);
  raceKind(kind, { boards: 250_000, rounds: 3 });
}
console.log("\nNext: npx gridcheck sudoku data/pairs.csv, npm run web or npm run bench");
