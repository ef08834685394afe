import { GridcheckError } from "../../src/core/errors.js";
import { streamSource } from "../../src/io/source.js";
import { checkStream } from "../../src/node/main-entry.js";
import { nodePlatform } from "../../src/node/platform.js";
import { EVERY_VERDICT } from "../../src/run/results.js";
import { run } from "../../src/run/run.js";
import { standardBoards } from "../../src/output/sinks/conversion.js";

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
  const boards = [];
  const take = (results) => {
    for (const index of results.verdicts.keys()) {
      const board = standardBoards(results, index, index + 1);
      boards.push(board ? [...board] : results.explain(index).finding.code);
    }
  };
  const sources = [streamSource("test", () => chunked(content, lengths))];
  const sinks = [{ wanted: EVERY_VERDICT, take }];
  const { errors } = await run(
    { kind: "sudoku", ...options },
    { sources, platform: nodePlatform, boards: "read", sinks },
  );
  if (errors.length > 0) throw new GridcheckError(errors[0].code, errors[0].message);
  return boards;
}
