// Compiles assembly/ and embeds the result in the source.
import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

/** @param {"release" | "debug"} target */
async function compileKernels(target) {
  let complaints = "";
  const { error } = await asc.main(["--target", target], { stderr: { write: (text) => (complaints += String(text)) } });
  // asc succeeds despite warnings.
  if (error || complaints !== "") throw new Error(`the kernels do not compile cleanly:\n${complaints}`);
}

/**
 * The kernels are written as small functions, and V8 does not inline wasm calls. This does it for them, in place of
 * `@inline` decorators, which formatters and linters cannot parse.
 * @param {Uint8Array} bytes
 */
function inlineCalls(bytes) {
  const module = binaryen.readBinary(bytes);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFlexibleInlineMaxSize(4000);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  // Nothing lies in the first KiB, which lets constant offsets fold into loads and stores.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  return module.emitBinary();
}

export async function buildKernels() {
  await compileKernels("release");
  await compileKernels("debug");
  const bytes = inlineCalls(readFileSync("dist/gridcheck.wasm"));
  writeFileSync("dist/gridcheck.wasm", bytes);
  const base64 = Buffer.from(bytes).toString("base64");
  writeFileSync(
    "src/engine/wasm/embedded.ts",
    `// Made by scripts/build.mjs.\nexport const embeddedWasm: string = "${base64}";\n`,
  );
}
