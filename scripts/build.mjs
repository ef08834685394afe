// Builds the kernels, the package (dist/), and the page and benchmarks (build/).
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildCommand } from "./command.mjs";
import { buildKernels } from "./kernels.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "es2023",
  logLevel: "warning",
};

async function buildPackage() {
  await build({
    ...common,
    entryPoints: { index: "src/index.ts", "index.node": "src/node/main-entry.ts", node: "src/node/index.ts" },
    outdir: "dist",
    // The user's bundler picks the build for browsers.
    external: ["#csv-stringify"],
    splitting: true,
  });
  await buildCommand(common);
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
    stdio: "inherit",
  });
}

async function buildExtras() {
  // The benchmarks import the package by its name, so they time what users get.
  await build({
    ...common,
    entryPoints: ["bench/main.ts", "bench/demo.ts", "bench/scripts.ts"],
    outdir: "build/bench",
    tsconfigRaw: {},
  });
  const entryPoints = ["src/web/page.ts", "src/web/worker.ts"];
  await build({
    ...common,
    entryPoints,
    outdir: "build/web",
    platform: "browser",
    packages: "bundle",
    splitting: true,
    minify: true,
  });
  for (const file of ["index.html", "page.css"]) cpSync(`src/web/${file}`, `build/web/${file}`);
  cpSync("data", "build/web/samples", { recursive: true });
}

for (const folder of ["dist", "build"]) rmSync(folder, { recursive: true, force: true });
await buildKernels();
await buildPackage();
await buildExtras();
