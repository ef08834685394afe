// The real binary, in a folder of its own.
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const binary = resolve("dist/cli.cjs");

/** To end a Python script with. After `read_parquet`, pyarrow's threads may hang or abort the interpreter while it shuts down. */
export const EXIT_AT_ONCE = "\nimport os, sys\nsys.stdout.flush()\nos._exit(0)\n";

/** CI installs everything, so there a missing program fails its test and does not skip it. */
export function isInstalled(command) {
  return Boolean(process.env.CI) || spawnSync("sh", ["-c", command], { stdio: "ignore" }).status === 0;
}

export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "gridcheck-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const words = (args) => (Array.isArray(args) ? args : args.split(" "));
  const settings = { cwd: folder, encoding: "utf8", timeout: 120_000, killSignal: "SIGKILL", maxBuffer: 1 << 28 };
  const run = (args, options) => spawnSync(process.execPath, [binary, ...words(args)], { ...settings, ...options });
  return {
    folder,
    path,
    run,
    json: (args, options) => JSON.parse(run([...words(args), "--json"], options).stdout),
    start: (args) => spawn(process.execPath, [binary, ...words(args)], { cwd: folder }),
    shell: (script, options) => spawnSync("bash", ["-o", "pipefail", "-ec", script], { ...settings, ...options }),
    write: (name, content) => (writeFileSync(path(name), content), path(name)),
    read: (name, encoding = "utf8") => readFileSync(path(name), encoding),
  };
}
