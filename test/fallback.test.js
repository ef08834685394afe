import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { lines, text } from "./support/boards.js";
import { binary, isInstalled, workspace } from "./support/command.js";

function engineAfter(preparation) {
  const script = `
    import { createReadStream, readFileSync } from "node:fs";
    const { checkStream, useWasmModule } = await import("gridcheck");
    ${preparation}
    const { engine, invalid } = await checkStream(createReadStream("data/tours.jsonl"), { kind: "tour" });
    console.log(engine, invalid);`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }).stdout.trim();
}

const refuseToCompile =
  "WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new Error('no SIMD'); } });";

test("the TypeScript engine takes over when the module does not compile", () => {
  expect([engineAfter(""), engineAfter(refuseToCompile)]).toEqual(["wasm 6", "ts 6"]);
});

test("a precompiled module is used where bytes cannot be compiled", () => {
  expect(
    engineAfter(`useWasmModule(new WebAssembly.Module(readFileSync("dist/gridcheck.wasm"))); ${refuseToCompile}`),
  ).toBe("wasm 6");
});

test("the command runs with no WebAssembly at all", () => {
  const { stdout } = spawnSync(process.execPath, ["--jitless", binary, "tour", "data/tours.jsonl", "--json"], {
    encoding: "utf8",
  });
  expect(JSON.parse(stdout)).toMatchObject({ engine: "ts", records: 100, invalid: 6 });
});

test("an engine that is named is never swapped for another", () => {
  const args = ["--jitless", binary, "tour", "data/tours.jsonl", "--engine", "wasm"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/the wasm engine cannot run here/)]);
});

describe.skipIf(!isInstalled("ulimit -v 8000000"))("with little address space", () => {
  const { shell, write } = workspace();
  const limited = (kib, args) =>
    JSON.parse(shell(`ulimit -v ${kib}; ${process.execPath} ${binary} ${args} --json`).stdout);
  write("twice.txt", text(lines(3000, { unique: true })).repeat(2));

  test.each(["SNAPPY", "GZIP"])("Parquet in %s is still read", (codec) => {
    const columnData = [{ name: "puzzle", data: lines(9) }];
    write("boards.parquet", Buffer.from(parquetWriteBuffer({ columnData, codec, compressors: { GZIP: gzipSync } })));
    expect(limited(8_000_000, "sudoku boards.parquet")).toMatchObject({ valid: 9, engine: "ts" });
  });

  // There is room for no instance in the first, and for only one in the second.
  test.each([8_000_000, 16_000_000])("repeats are still found in %i KiB", (kib) => {
    expect(limited(kib, "sudoku twice.txt --distinct --unique").codes).toEqual({ repeated: 3000 });
  });
});
