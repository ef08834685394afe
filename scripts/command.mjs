// Builds the command, which is also the worker threads' entry, for a quick start: that is on the clock of every run.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Each dependency that is bundled, with its licence. The rest are loaded only when needed. */
const BUNDLED = { commander: "commander/LICENSE", "@assemblyscript/loader": "assemblyscript/LICENSE" };

/** Checks a sample, so that the functions of a typical run are compiled, and saves V8's code cache on the way out. */
function saveCodeCache() {
  const warmUp = `
    process.argv = [process.execPath, "gridcheck", "sudoku", "build/warm-up.csv"];
    const { cachePath, script } = require("../dist/cli.cjs");
    process.on("exit", () => require("node:fs").writeFileSync(cachePath, script.createCachedData()));`;
  mkdirSync("build", { recursive: true });
  writeFileSync("build/warm-up.cjs", warmUp);
  const generate = "generate sudoku --count 100 --seed 1 --corrupt 0.1 --with-solution -o build/warm-up.csv";
  execFileSync(process.execPath, ["dist/cli.cjs", ...generate.split(" ")]);
  spawnSync(process.execPath, ["build/warm-up.cjs"]);
}

/** @param {import("esbuild").BuildOptions} common */
export async function buildCommand(common) {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  await build({
    ...common,
    entryPoints: { bundle: "src/cli/start.ts" },
    outdir: "dist",
    format: "cjs",
    packages: "bundle",
    external: Object.keys(dependencies).filter((name) => !(name in BUNDLED)),
    alias: { "node:child_process": "./scripts/lazy-child-process.cjs" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: {
      js: '(function (require, __filename) { "use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename);',
    },
    footer: { js: "})" },
    minify: true,
  });
  await build({
    ...common,
    entryPoints: { cli: "src/cli/launch.cts" },
    outdir: "dist",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    banner: { js: "#!/usr/bin/env node" },
  });
  chmodSync("dist/cli.cjs", 0o755);
  const notices = Object.entries(BUNDLED).map(
    ([name, licence]) => `${name}\n\n${readFileSync(`node_modules/${licence}`, "utf8")}`,
  );
  writeFileSync("dist/bundle.licences.txt", notices.join("\n\n"));
  saveCodeCache();
}
