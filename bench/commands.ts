// Whole processes as entrants, start-up included.
import { spawnSync } from "node:child_process";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Entrant } from "./race.js";

const scratch = mkdtempSync(join(tmpdir(), "gridcheck-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function inScratch(name: string): string {
  return join(scratch, name);
}

/** Replaces the previous file of that name, so that only one takes up room. */
export function writeInput(header: string, block: Uint8Array, times: number, name = "input"): string {
  const path = inScratch(name);
  const descriptor = openSync(path, "w");
  writeSync(descriptor, Buffer.from(header, "latin1"));
  for (let time = 0; time < times; time++) writeSync(descriptor, block);
  // Otherwise the kernel would still be writing it while the clock runs.
  fsyncSync(descriptor);
  closeSync(descriptor);
  return path;
}

export function asFile(lines: readonly string[]): Buffer {
  return Buffer.from(`${lines.join("\n")}\n`);
}

/** Extra certificates double Node's start-up time. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export function output(
  program: string,
  args: readonly string[],
): { stdout: string; stderr: string; status: number | null } {
  return spawnSync(program, args, { encoding: "utf8", env, maxBuffer: 1 << 28 });
}

function lastNumber(text: string | null): number {
  return Number(text?.match(/\d+/g)?.at(-1));
}

export function gridcheck(name: string, args: readonly string[], boards: number, answer: number): Entrant {
  const command = ["dist/cli.cjs", ...args, "--json"];
  return {
    name,
    boards,
    answer,
    isOurs: true,
    run: () => (JSON.parse(output(process.execPath, command).stdout) as { valid: number }).valid,
    // NaN, and so not shown, without GNU time.
    peakMiB: () => lastNumber(output("time", ["-f", "%M", process.execPath, ...command]).stderr) / 1024,
  };
}

export function oneThreadAndAll(args: readonly string[], boards: number, answer: number): Entrant[] {
  return [
    gridcheck("gridcheck, one thread", [...args, "--threads", "1"], boards, answer),
    gridcheck("gridcheck", args, boards, answer),
  ];
}

/** `peer` is NAME=COMMAND. */
export function shell(peer: string, path: string, boards: number, answer: number): Entrant {
  const [name = "", ...command] = peer.split("=");
  return {
    name,
    boards,
    answer,
    run: () => lastNumber(output("sh", ["-c", command.join("=").replaceAll("{}", '"$0"'), path]).stdout),
  };
}

export function lineCount(path: string, boards: number, lines = boards): Entrant {
  return shell("wc -l=wc -l < {}", path, boards, lines);
}
