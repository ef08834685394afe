// npm run bench
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { raceCalls } from "./calls.js";
import { drawChart } from "./chart.js";
import { raceCounter, raceThreads } from "./counter.js";
import { raceFiles, raceScale } from "./files.js";
import { raceKernels } from "./kernels.js";
import { raceLayouts } from "./layouts.js";
import { raceMaking } from "./making.js";
import { raceParquet } from "./parquet.js";
import { raceRecords } from "./records.js";
import { raceScoring } from "./scoring.js";
import { readSettings } from "./settings.js";
import { raceWriting } from "./writing.js";

const settings = readSettings();
const machine = { processor: cpus()[0]?.model, cores: availableParallelism(), node: process.version };
console.log(
  `${machine.processor}, ${machine.cores} cores, Node ${machine.node}. Best of ${settings.rounds}: time a board, rate, total time, peak memory.`,
);

const runners = {
  kernels: raceKernels,
  files: raceFiles,
  counter: raceCounter,
  threads: raceThreads,
  parquet: raceParquet,
  calls: raceCalls,
  writing: raceWriting,
  layouts: raceLayouts,
  records: raceRecords,
  scoring: raceScoring,
  making: raceMaking,
  scale: raceScale,
};
const results = settings.suites.map((suite) => ({ suite, races: runners[suite](settings) }));

if (settings.json) writeFileSync(settings.json, `${JSON.stringify({ machine, results }, undefined, 2)}\n`);
const charted = results.filter(({ suite }) => ["kernels", "files", "counter", "parquet"].includes(suite));
if (settings.chart) writeFileSync(settings.chart, drawChart(charted.flatMap(({ races }) => races.slice(0, 1))));
