import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { binary } from "./support/command.js";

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
  expect([engineAfter(""), engineAfter(refuseToCompile)]).toEqual(["wasm 3", "ts 3"]);
});

test("a precompiled module is used where bytes cannot be compiled", () => {
  expect(
    engineAfter(`useWasmModule(new WebAssembly.Module(readFileSync("dist/gridcheck.wasm"))); ${refuseToCompile}`),
  ).toBe("wasm 3");
});

test("the command runs with no WebAssembly at all", () => {
  const { stdout } = spawnSync(process.execPath, ["--jitless", binary, "tour", "data/tours.jsonl", "--json"], {
    encoding: "utf8",
  });
  expect(JSON.parse(stdout)).toMatchObject({ engine: "ts", records: 100, invalid: 3 });
});
