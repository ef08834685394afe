// Output files that appear whole or not at all.
import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { refuse } from "../core/validate.js";
import { isGzipName, requireWritable } from "../output/sinks/names.js";
import { attempt, fileIdentity, STANDARD_STREAM, statIfThere } from "./files.js";
import { Output } from "./output.js";
import { temporaryName } from "./platform.js";
import { readsFile } from "./sources.js";

const STANDARD_OUTPUT = 1;

/** These name a descriptor that is already open. Replacing the file behind it would destroy what else is written there. */
function descriptorNamed(path: string | undefined): number | undefined {
  if (path === STANDARD_STREAM || path === "/dev/stdout") return STANDARD_OUTPUT;
  const number = path === "/dev/stderr" ? "2" : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path ?? "")?.[1];
  return number === undefined ? undefined : Number(number);
}

export function isStandardOutput(path: string | undefined): boolean {
  return descriptorNamed(path) === STANDARD_OUTPUT;
}

interface Rename {
  from: string;
  to: string;
  /** Of the file that is replaced. */
  mode: number | undefined;
}

interface Opened {
  path: string;
  output: Output;
  descriptor: number;
  /** Absent for a pipe or a device, which is written directly. */
  rename?: Rename;
}

function writing<Result>(path: string, action: () => Result): Result {
  return attempt("write-failed", `cannot write ${path}`, action);
}

/** A link keeps pointing at its file, so it is the file that is written, whether or not that exists yet. */
function targetOf(path: string): string {
  // This fails on a loop of links, so the recursion ends.
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const folder = realpathSync(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return isLink ? targetOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The outputs of one command. They take their names together, once all are whole. */
export class Outputs {
  readonly #inputs: readonly string[];
  readonly #taken = new Set<string>();
  readonly #opened: Opened[] = [];
  readonly #searches: boolean;

  /**
   * A signal's handler removes the temporary files, but a search can keep it waiting for minutes. So a command that
   * `searches` has no handler, and its files no names, until they are whole. That costs a copy.
   */
  constructor(inputs: readonly string[], searches: boolean) {
    this.#searches = searches;
    this.#inputs = inputs;
  }

  /** The files that would be lost if the command stopped now. */
  get unfinished(): string[] {
    return this.#opened.filter(({ rename }) => rename).map(({ path }) => path);
  }

  readonly #interrupt = (signal: NodeJS.Signals): void => {
    this.discard();
    process.kill(process.pid, signal);
  };

  #claim(path: string, stats: Stats | undefined, target: string): void {
    const identity = fileIdentity(stats);
    if (identity && this.#inputs.some((input) => readsFile(input, identity)))
      refuse(`${path} is also an input, so it cannot be an output`);
    if (this.#taken.has(identity ?? target) && path !== "/dev/null") refuse(`${path} is given for two outputs`);
    this.#taken.add(identity ?? target);
  }

  /** `formats` are the binary ones that it can have. */
  open(path: string, formats: readonly string[] = []): Output {
    if (path === "") refuse("an output's name is empty");
    requireWritable(path, formats);
    const inherited = descriptorNamed(path);
    if (inherited !== undefined) {
      const name = inherited === STANDARD_OUTPUT ? "standard output" : path;
      this.#claim(name, statIfThere(inherited), String(inherited));
      return this.#register({ path, descriptor: inherited }, name);
    }
    const stats = statIfThere(path);
    if (stats && !stats.isFile()) {
      this.#claim(path, stats, resolve(path));
      return this.#register({ path, descriptor: writing(path, () => openSync(path, "w")) }, path);
    }
    const to = writing(path, () => targetOf(path));
    this.#claim(path, stats, to);
    const from = join(dirname(to), temporaryName());
    const rename = { from, to, mode: stats?.mode };
    const descriptor = writing(path, () => this.#create(rename));
    if (this.#searches) this.#removeTemporaries([rename]);
    return this.#register({ path, descriptor, rename }, path);
  }

  #create({ from, mode }: Rename): number {
    for (const signal of SIGNALS) process.off(signal, this.#interrupt).on(signal, this.#interrupt);
    const descriptor = openSync(from, "wx+");
    if (mode !== undefined) chmodSync(from, mode);
    return descriptor;
  }

  #removeTemporaries(renames: readonly (Rename | undefined)[]): void {
    for (const rename of renames) if (rename) rmSync(rename.from, { force: true });
    for (const signal of SIGNALS) process.off(signal, this.#interrupt);
  }

  async #close({ path, descriptor, rename }: Opened): Promise<void> {
    if (this.#searches) {
      const named = writing(path, () => this.#create(rename!));
      await new Output(path, named).copy(descriptor);
      writing(path, () => closeSync(named));
    }
    writing(path, () => closeSync(descriptor));
  }

  #register(opened: Omit<Opened, "output">, name: string): Output {
    const output = new Output(
      name,
      opened.descriptor,
      isGzipName(opened.path) ? "gzip" : opened.rename ? "file" : "pipe",
    );
    this.#opened.push({ ...opened, output });
    return output;
  }

  async flush(): Promise<void> {
    for (const { output } of this.#opened) await output.flush();
  }

  /** Gives the files their names: all of them, or those listed. None is renamed until each has closed. */
  async commit(only?: readonly (Output | undefined)[]): Promise<void> {
    await this.flush();
    const whole = this.#opened.filter(({ output }) => only?.includes(output) ?? true);
    for (const { output } of whole) await output.end();
    const files = whole.filter(({ rename }) => rename);
    for (const file of files) await this.#close(file);
    for (const file of files) {
      writing(file.path, () => renameSync(file.rename!.from, file.rename!.to));
      file.rename = undefined;
    }
  }

  /** Removes whatever has not been committed. */
  discard(): void {
    this.#removeTemporaries(this.#opened.splice(0).map(({ rename }) => rename));
  }
}
