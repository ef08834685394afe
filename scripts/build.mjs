// Builds the kernels, the package (dist/), and the page and benchmarks (build/).
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { build } from "esbuild";

/** @param {"release" | "debug"} target */
async function compileKernels(target) {
  const { error, stderr } = await asc.main(["--target", target]);
  // asc succeeds despite warnings.
  if (error || stderr.toString() !== "") throw new Error(`the kernels do not compile cleanly:\n${stderr.toString()}`);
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
  binaryen.setFlexibleInlineMaxSize(1000);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.optimize();
  return module.emitBinary();
}

async function buildKernels() {
  await compileKernels("release");
  await compileKernels("debug");
  const bytes = inlineCalls(readFileSync("dist/gridcheck.wasm"));
  writeFileSync("dist/gridcheck.wasm", bytes);
  const base64 = Buffer.from(bytes).toString("base64");
  writeFileSync("src/engine/wasm/embedded.ts", `// Made by scripts/build.mjs.\nexport const embeddedWasm: string = "${base64}";\n`);
}

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, packages: "external", platform: "node", format: "esm", target: "es2023", logLevel: "warning" };

async function buildPackage() {
  await build({ ...common, entryPoints: { index: "src/index.ts", node: "src/node/index.ts" }, outdir: "dist", splitting: true });
  // One CommonJS file each: Node starts that several milliseconds sooner than a module, and both are on the clock.
  await build({
    ...common,
    entryPoints: { cli: "src/cli/main.ts", worker: "src/node/worker.ts" },
    outdir: "dist",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.url": "moduleUrl" },
    inject: ["scripts/module-url.mjs"],
  });
  chmodSync("dist/cli.cjs", 0o755);
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
}

async function buildExtras() {
  if (existsSync("bench")) await build({ ...common, entryPoints: ["bench/main.ts", "bench/demo.ts"], outdir: "build/bench" });
  if (!existsSync("src/web/page.ts")) return;
  const entryPoints = ["src/web/page.ts", "src/web/worker.ts"];
  await build({ ...common, entryPoints, outdir: "build/web", platform: "browser", packages: "bundle", splitting: true, minify: true });
  for (const file of ["index.html", "page.css"]) cpSync(`src/web/${file}`, `build/web/${file}`);
  cpSync("data", "build/web/samples", { recursive: true });
}

for (const folder of ["dist", "build"]) rmSync(folder, { recursive: true, force: true });
await buildKernels();
await buildPackage();
await buildExtras();
