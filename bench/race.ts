// Times entrants against each other.
import { Bench } from "tinybench";
import { formatCount } from "../src/core/words.js";

export interface Entrant {
  name: string;
  boards: number;
  /** Returns its answer, which is checked before it is timed. */
  run: () => number;
  answer: number;
  isOurs?: boolean;
  peakMiB?: () => number;
  /** The milliseconds of its last run, where only a part of that counts. */
  ownTime?: () => number;
}

export interface Race {
  title: string;
  results: { name: string; isOurs: boolean; boards: number; nanoseconds: number; peakMiB?: number }[];
}

/** A slow race ends early, after this long and two rounds. */
const ENOUGH_MS = 20_000;

/** The entrants take turns and each keeps its best time, so that a noisy spell cannot favour one. */
export function race(title: string, entrants: readonly Entrant[], rounds: number): Race {
  for (const { name, run, answer } of entrants) {
    const given = run();
    if (given !== answer) throw new Error(`${title}: ${name} answered ${given}, not ${answer}`);
  }
  const best = entrants.map(() => Infinity);
  const started = Date.now();
  for (let round = 0; round < rounds && (round < 2 || Date.now() - started < ENOUGH_MS); round++) {
    const bench = new Bench({ iterations: 1, time: 0, warmup: false, throws: true });
    for (const { name, run } of entrants) bench.add(name, run, { async: false });
    bench.runSync().forEach(({ result }, at) => {
      if ("latency" in result) best[at] = Math.min(best[at]!, entrants[at]!.ownTime?.() ?? result.latency.min);
    });
  }
  const results = entrants.map(({ name, isOurs = false, boards, peakMiB }, at) => {
    return { name, isOurs, boards, nanoseconds: (best[at]! * 1e6) / boards, peakMiB: peakMiB?.() };
  });
  console.log(`\n${title}`);
  for (const { name, boards, nanoseconds, peakMiB } of results) {
    const figures = [
      `${nanoseconds.toFixed(1)} ns`.padStart(14),
      `${formatCount(1e9 / nanoseconds)}/s`.padStart(14),
      `${((nanoseconds * boards) / 1e9).toFixed(3)} s`.padStart(10),
    ];
    console.log(`  ${name.padEnd(36)}${figures.join("")}${peakMiB ? `${peakMiB.toFixed(0)} MiB`.padStart(10) : ""}`);
  }
  return { title, results };
}
