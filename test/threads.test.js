import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { performAudit, performRange } from "../src/run/jobs.js";
import { check } from "../src/api/check.js";
import { performPages } from "../src/run/pages-ahead.js";
import { EVERY_VERDICT } from "../src/run/results.js";
import { FindingsSink } from "../src/output/sinks/findings.js";
import { borrowEngine } from "../src/engine/index.js";
import { seekableOf } from "../src/node/files.js";
import { sourceAt } from "../src/node/sources.js";
import { nodePlatform } from "../src/node/platform.js";
import { npy } from "./support/binary.js";
import { lines, pairs, spoil, sudokus, text } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { write, read, run, json, path } = workspace();

/** Takes two jobs in three, and answers out of order. Jobs and results are cloned, as between threads. */
function unevenPool() {
  const engine = borrowEngine({});
  let offers = 0;
  return {
    size: 0,
    taken: 0,
    grow() {},
    prepare() {},
    offer(original) {
      if (offers++ % 3 === 0) return undefined;
      this.taken++;
      const job = structuredClone(original);
      if (job.type === "pages") return new Promise((resolve) => setTimeout(resolve, offers % 4, performPages(job)));
      const result = structuredClone(
        job.type === "audit" ? performAudit(job, engine) : performRange(job, seekableOf(job.descriptor), engine),
      );
      return new Promise((resolve) => setTimeout(resolve, offers % 4, result));
    },
  };
}

async function outcome(file, options, { needsRecords, mostFailures, ...setup }) {
  const [findings, split] = [[], []];
  const take = ({ count, verdicts, records }) =>
    range(count).forEach((at) => split.push(`${verdicts[at]} ${Buffer.from(records.bytes(at)).toString()}`));
  const sinks = [
    new FindingsSink(({ finding }) => findings.push(finding), mostFailures),
    ...(needsRecords ? [{ wanted: EVERY_VERDICT, take }] : []),
  ];
  const summary = await check(
    { kind: "sudoku", ignore: "note", ...options },
    { sources: [sourceAt(file)], platform: nodePlatform, sinks, ...setup },
  );
  return { ...summary, seconds: 0, findings, split };
}

// A note holds lines that would pass for records, so a range that starts inside one goes wrong.
const decoy = `"see\n9,x,${spoil(lines(1)[0])},y\n""and"""`;
const rows = pairs(150, { corrupt: 0.1 }).map((pair, id) => `${id},${id % 4 ? "plain" : decoy},${pair.join()}`);
const inputs = {
  "quoted CSV": `id,note,puzzle,solution\r\n${text(rows, "\r\n")}# end\n${text(rows.slice(0, 9), "\r")}`,
  "JSON Lines": text(
    lines(300, { corrupt: 0.1 }).map((puzzle, id) => (id % 50 === 7 ? "{oops" : JSON.stringify({ id, puzzle }))),
  ),
  npy: npy(sudokus(300, { corrupt: 0.1 }).flat(), [300, 81], "<i2"),
};

describe.each(Object.keys(inputs))("%s", (name) => {
  test.each([
    [{}, {}],
    [{}, { mostFailures: 2 }],
    [{ stats: true }, { mostFailures: 0 }],
    [{ distinct: true }, { needsRecords: true }],
    [{ distinct: true, symmetry: true, unique: true }, { needsRecords: true }],
  ])("gives one answer however it is shared out: %j %j", async (options, setup) => {
    const file = write(name, inputs[name]);
    const alone = await outcome(file, options, setup);
    expect(alone.invalid).toBeGreaterThan(5);
    for (const rangeBytes of [61, 333, 2000]) {
      expect(
        await outcome(file, options, {
          ...setup,
          pool: unevenPool(),
          sharing: { rangeBytes, bytesPerThread: 1, soloMs: 0 },
        }),
      ).toEqual(alone);
    }
  });
});

describe("Parquet's pages", () => {
  const some = lines(3000, { corrupt: 0.01 });
  const fileOf = (times) => {
    const columnData = [{ name: "puzzle", data: Array(times).fill(some).flat(), encoding: "PLAIN" }];
    return Buffer.from(parquetWriteBuffer({ columnData, pageSize: 200_000, rowGroupSize: 25_000 }));
  };

  test("give one answer wherever they are decompressed, up to a fault too", async () => {
    const whole = fileOf(20);
    const middle = whole.length >> 1;
    for (const content of [
      whole,
      Buffer.from(whole).fill(255, middle, middle + 9),
      Buffer.from(whole).fill(0, middle, middle + 2e5),
    ]) {
      const file = write("pages.parquet", content);
      const alone = await outcome(file, {}, {});
      expect(alone).toMatchObject({
        complete: content === whole,
        records: expect.toSatisfy((count) => count > 20_000),
      });
      const pool = { ...unevenPool(), size: 1 };
      expect(await outcome(file, {}, { pool })).toEqual({ ...alone, threads: 2 });
      expect(pool.taken).toBeGreaterThan(0);
    }
  });

  test("go to real threads in a large file", () => {
    write("large.parquet", fileOf(270));
    const [one, two] = [1, 2].map((threads) => ({ ...json(`sudoku large.parquet --threads ${threads}`), seconds: 0 }));
    expect(two).toEqual({ ...one, records: 810_000, threads: 2 });
  });
});

describe("real threads", () => {
  const block = text(
    lines(20_000, { corrupt: 0.001 }).map((line, id) => `${id % 3 ? id : '"a\nb"'},${line},${"remark ".repeat(60)}`),
  );

  test("share a large file, with the same findings and split", () => {
    write("large.csv", `id,puzzle,remark\n${block.repeat(21)}`);
    const [one, two] = [1, 2].map((threads) => ({
      ...json(`sudoku large.csv --threads ${threads} --report report${threads} --invalid bad${threads}`),
      seconds: 0,
    }));
    expect(two).toEqual({ ...one, records: 420_000, threads: 2 });
    expect([read("report2"), read("bad2")]).toEqual([read("report1"), read("bad1")]);
  });

  test("share searches from a pipe, and leave a small input alone", () => {
    const input = text(lines(500, { unique: true, corrupt: 0.01 })).repeat(200);
    const [one, three] = [1, 3].map((threads) => run(`solve --threads ${threads}`, { input }).stdout);
    expect(three === one && one.length > 8e6).toBe(true);
    expect(json("sudoku --unique --threads 3", { input }).threads).toBe(3);
    expect(json("sudoku --unique --threads 3", { input: text(lines(5)) }).threads).toBe(1);
  });

  test("a worker that dies is an error", () => {
    // Loaded before the command, this makes a worker stop at its first job.
    write(
      "sabotage.cjs",
      `
      const threads = require("node:worker_threads");
      threads.Worker = class extends threads.Worker {
        postMessage() { this.terminate(); }
      };`,
    );
    const env = { ...process.env, NODE_OPTIONS: `--require ${path("sabotage.cjs")}` };
    const { status, stdout, stderr } = run("sudoku --unique --threads 2 --json", {
      env,
      input: text(lines(500, { unique: true })).repeat(1000),
    });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^gridcheck: a worker thread died/);
  });
});
