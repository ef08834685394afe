// The kernel that proves lines valid where they lie, against the plain engine, which reads every record.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { check } from "../src/api/check.js";
import { range, sum } from "../src/core/lists.js";
import { instantiate, wasmModule } from "../src/engine/wasm/module.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { rulesFor } from "../src/puzzles/index.js";
import { nodePlatform } from "../src/node/platform.js";
import { sourceAt } from "../src/node/sources.js";
import { FindingsSink } from "../src/output/sinks/findings.js";
import { lines, pairs, spoil, text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { debugModule, plain, verdictsOf } from "./support/engines.js";

const { write } = workspace();
const rules = rulesFor("sudoku", {});
const isSound = (board) => verdictsOf(plain, rules, [Array.from(board, (cell) => Number(cell) || 0)])[0] === 0;

const records = {
  puzzles: (count) => lines(count).map((line, at) => (at % 2 ? line : line.replaceAll(".", "0"))),
  grids: (count) => lines(count, { clues: 81 }),
  pairs: (count) => pairs(count).map((pair, at) => pair.join().replaceAll(".", at % 2 ? "." : "0")),
};

function isValid(line, ending) {
  const [, puzzle, solution] = new RegExp(`^([\\d.]{81})(?:,([1-9]{81}))?${ending}$`).exec(line) ?? [];
  const keepsClues = () => Array.from(puzzle).every((clue, at) => ".0".includes(clue) || clue === solution[at]);
  return puzzle !== undefined && isSound(puzzle) && (!solution || (isSound(solution) && keepsClues()));
}

describe.each([
  ["release", instantiate(wasmModule())],
  ["debug", instantiate(debugModule)],
])("the %s kernel", (_, kernels) => {
  const prove = (all, stride) => {
    new Uint8Array(kernels.memory.buffer).set(Buffer.from(all.join(""), "latin1"), kernels.WORKSPACE.value);
    return kernels.proveNines(kernels.WORKSPACE.value, all.length, stride, stride > 100, ",".charCodeAt(0));
  };

  describe.each(Object.keys(records).flatMap((name) => ["\n", "\r\n"].map((ending) => [name, ending])))(
    "%s that end in %j",
    (name, ending) => {
      const sound = records[name](19).map((line) => line + ending);
      const stride = sound[0].length;

      test("are proved in any number from a tile on", () => {
        for (const count of range(20)) expect(prove(sound.slice(0, count), stride)).toBe(count < 8 ? 0 : count);
      });

      test("are proved up to the tile of a byte that spoils one", () => {
        const near = Array.from("\n\r,-./0123456789:;", (symbol) => symbol.charCodeAt(0));
        for (const at of range(stride)) {
          for (const [turn, byte] of (at % 40 === 0 ? range(256) : near).entries()) {
            const index = (at + turn) % sound.length;
            const line = sound[index].slice(0, at) + String.fromCharCode(byte) + sound[index].slice(at + 1);
            const proven = prove(sound.with(index, line), stride);
            expect(proven, line).toBe(isValid(line, ending) ? sound.length : index - (index % 8));
          }
        }
      });

      test("are not proved with a stray byte on an empty board", () => {
        for (const byte of range(256)) {
          const line = String.fromCharCode(byte) + ".".repeat(80) + sound[0].slice(81);
          expect(prove(sound.with(0, line), stride), line).toBe(isValid(line, ending) ? sound.length : 0);
        }
      });
    },
  );
});

async function outcome(file, options, rangeBytes) {
  const findings = [];
  const summary = await check(
    { kind: "sudoku", ...options },
    {
      sources: [sourceAt(file)],
      platform: nodePlatform,
      sinks: [new FindingsSink(({ finding }) => findings.push(finding))],
      sharing: { rangeBytes, bytesPerThread: 1, soloMs: 0 },
    },
  );
  return { ...summary, seconds: 0, engine: undefined, findings };
}

describe.each(Object.keys(records))("a file of %s", (name) => {
  const sound = records[name](600);
  const damaged = sound
    .with(200, spoil(sound[200]))
    .with(150, "# a remark")
    .with(400, sound[400].slice(1))
    .with(401, `${sound[401]}.`);

  test.each([
    [{}, true],
    [{ failFast: true }, true],
    [{ complete: true }, false],
    [{ variants: ["diagonal"] }, false],
    [{ distinct: true }, false],
    [{ stats: true }, false],
  ])("is judged as the plain engine judges it: %j", async (options, isProofEnough) => {
    const prove = vi.spyOn(WasmScanner.prototype, "prove");
    onTestFinished(() => prove.mockRestore());
    for (const ending of ["\n", "\r\n", "\r"]) {
      const file = write(name, text(damaged, ending) + sound[0]);
      for (const rangeBytes of [1500, 9000]) {
        const read = await outcome(file, { ...options, engine: "ts" }, rangeBytes);
        expect(await outcome(file, options, rangeBytes)).toEqual(read);
      }
    }
    expect(sum(prove.mock.results.map(({ value }) => value.count)) > 300).toBe(isProofEnough);
  });
});
