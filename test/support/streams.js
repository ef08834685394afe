import { readableBoards } from "../../src/sinks/conversion.js";
import { resolveOptions } from "../../src/run/task.js";
import { walk } from "../../src/run/walk.js";
import { borrowEngine, returnEngine } from "../../src/engine/index.js";
import { checkStream } from "../../src/node/main-entry.js";
import { nodePlatform } from "../../src/node/platform.js";
import { streamSource } from "../../src/input/source.js";

/** Cuts `content` into chunks of the given lengths, over and over. */
export async function* chunked(content, lengths = [Infinity]) {
  const bytes = Buffer.from(content);
  for (let at = 0, turn = 0; at < bytes.length; turn++)
    yield bytes.subarray(at, (at += lengths[turn % lengths.length]));
}

/** The summary and findings, without what may differ between runs. */
export async function check(content, options = {}, lengths) {
  const findings = [];
  const summary = await checkStream(chunked(content, lengths), {
    kind: "sudoku",
    onFinding: (finding) => findings.push(finding),
    ...options,
  });
  return { ...summary, seconds: undefined, engine: undefined, findings };
}

export const faultsIn = ({ findings }) => findings.map(({ record, code }) => `${record} ${code}`);

/** Each record's board, or its code if it cannot be read. */
export async function boardsIn(content, options = {}, lengths) {
  const { task, request } = resolveOptions({ kind: "sudoku", ...options }, false);
  const engine = borrowEngine(options);
  const source = streamSource("test", () => chunked(content, lengths));
  const boards = [];
  for await (const event of walk(source, request, { platform: nodePlatform }, (file) => ({
    file,
    batches: readableBoards(file, task, engine),
  }))) {
    if (event.error) throw event.error;
    for (const record of event.batch ?? []) boards.push(record.board ? [...record.board] : record.finding.code);
  }
  returnEngine(engine);
  return boards;
}
