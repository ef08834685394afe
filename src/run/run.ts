// The pipeline: sources in, a summary and findings out.
import { GridcheckError } from "../boards/errors.js";
import { sum } from "../boards/lists.js";
import { refuse } from "../boards/validate.js";
import type { Engine } from "../engine/engine.js";
import { borrowEngine, returnEngine } from "../engine/index.js";
import type { BoardFile } from "./board-file.js";
import type { Source } from "../input/source.js";
import { type Request, secondInputRequest } from "../plan/request.js";
import { withSolutions } from "./paired.js";
import { againstTask, rememberAgainst } from "./against.js";
import type { Failure } from "./results.js";
import type { Pool } from "./jobs.js";
import {
  helpersFor,
  type JudgedBatch,
  judgedBatches,
  type Sharing,
  usualSharing,
  type Workplace,
} from "./judged-batches.js";
import { EVERY_VERDICT, Ledger } from "../sinks/summary.js";
import { SeenBoards } from "./seen.js";
import type { InputSummary, Progress, Summary } from "./summary.js";
import type { CheckOptions } from "../options/types.js";
import { resolveOptions, type Task } from "./task.js";
import { fatal, type Surroundings, walk } from "./walk.js";

export interface RunSetup extends Surroundings {
  sources: readonly Source[];
  against?: readonly Source[];
  solutions?: Source;
  pool?: Pool;
  sharing?: Sharing;
  /** Keep each board's solution, for `onBatch`. */
  solve?: boolean;

  onFailure?: (failure: Failure) => void;
  /** How many failures to explain. All, by default. */
  mostFailures?: number;
  /** Awaited, so a slow consumer slows the reading. Its batches have records only with `needsRecords`. */
  onBatch?: (batch: JudgedBatch, file: BoardFile) => void | Promise<void>;
  needsRecords?: boolean;
  onProgress?: (progress: Progress) => void;
}

class Run {
  readonly #options: CheckOptions;
  readonly #setup: RunSetup;
  readonly #task: Task;
  readonly #request: Request;
  readonly #engine: Engine;
  readonly #seen: SeenBoards | undefined;
  readonly #ledger: Ledger;
  readonly #errors: Summary["errors"] = [];
  readonly #skippedFiles: string[] = [];
  #spareEngine: Engine | undefined;
  #bytesDone = 0;
  #hasStopped = false;

  constructor(options: CheckOptions, setup: RunSetup) {
    const { against = [], solutions, sources, solve = false, onFailure, mostFailures = Infinity } = setup;
    if (solutions && (sources.length > 1 || options.kind === "tour"))
      refuse("a solution file pairs with exactly one file of Sudoku puzzles");
    const { task, request } = resolveOptions(options, against.length > 0);
    this.#options = options;
    this.#setup = setup;
    this.#task = { ...task, solve };
    this.#request = request;
    this.#engine = borrowEngine(options);
    this.#seen = task.keys ? new SeenBoards(this.#engine.createSeenSet()) : undefined;
    const { distinct = false, failFast = false } = options;
    this.#ledger = new Ledger(this.#engine, this.#task, {
      seen: this.#seen,
      distinct,
      failFast,
      onFailure,
      mostFailures,
    });
  }

  /** Keys compare only with keys from the same kind of engine. */
  #spare = (): Engine =>
    (this.#spareEngine ??= borrowEngine(this.#task.keys ? { engine: this.#engine.name } : this.#options));

  #mustStop(): boolean {
    return Boolean(this.#options.failFast) && this.#ledger.hasFailures;
  }

  #workplace(task: Task): Workplace {
    const { pool, sharing = usualSharing, needsRecords } = this.#setup;
    return {
      engine: this.#engine,
      task,
      pool,
      sharing,
      spareEngine: this.#spare,
      wanted: () => (needsRecords ? EVERY_VERDICT : this.#ledger.wanted),
    };
  }

  async #readAgainst(sources: readonly Source[]): Promise<InputSummary[]> {
    const workplace = this.#workplace(againstTask(this.#task));
    const read: InputSummary[] = [];
    for (const source of sources)
      read.push(...(await rememberAgainst(source, this.#request, this.#setup, this.#seen!, workplace)));
    this.#seen?.sealAgainst();
    return read;
  }

  async #check(source: Source, solutions?: BoardFile): Promise<void> {
    const { sources, onBatch, onProgress } = this.#setup;
    const totalBytes = sources.every(({ size }) => size !== undefined)
      ? sum(sources.map(({ size }) => size!))
      : undefined;
    let files = 0;
    const read = (opened: BoardFile): { file: BoardFile; batches: AsyncIterable<JudgedBatch> } => {
      if (solutions && ++files > 1)
        refuse("a solution file pairs with one file of puzzles, and this archive holds more");
      const file = solutions ? withSolutions(opened, solutions, this.#spare()) : opened;
      return { file, batches: judgedBatches(file, this.#workplace(this.#task)) };
    };
    let bytes = 0;
    for await (const event of walk(source, this.#request, this.#setup, read)) {
      this.#hasStopped = this.#mustStop();
      if (this.#hasStopped) return;
      if ("error" in event)
        this.#errors.push({ input: event.name, code: event.error.code, message: event.error.message });
      else if ("skipped" in event) this.#skippedFiles.push(event.name);
      else if ("file" in event) this.#ledger.beginFile(event.file);
      else {
        const counted = this.#ledger.add(event.batch);
        await onBatch?.(counted, event.of);
        bytes = Math.max(bytes, event.bytes);
        onProgress?.({ records: this.#ledger.records, bytes: this.#bytesDone + bytes, totalBytes });
        // A file is read one step further, to learn whether the failure was its last record. A pipe may never say.
        this.#hasStopped = this.#mustStop() && (counted.count < event.batch.count || source.size === undefined);
        if (this.#hasStopped) return;
      }
    }
    this.#bytesDone += source.size ?? bytes;
  }

  /** The solutions stay open while the puzzles are checked, and their batches are pulled from there. */
  async #checkPaired(puzzles: Source, solutions: Source): Promise<void> {
    let files = 0;
    for await (const event of walk(solutions, secondInputRequest(this.#request), this.#setup)) {
      if ("error" in event) throw fatal(event.name, event.error);
      if (!("file" in event)) continue;
      if (++files > 1)
        throw new GridcheckError("ambiguous", `${solutions.name}: the archive holds more than one file of solutions`);
      await this.#check(puzzles, event.file);
    }
  }

  async run(): Promise<Summary> {
    // Not `performance`, which Node takes milliseconds to load.
    const started = Date.now();
    const { sources, solutions, pool, sharing = usualSharing } = this.#setup;
    pool?.prepare(this.#engine.name, helpersFor(sources[0]?.size ?? 0, this.#task, sharing));
    const against = await this.#readAgainst(this.#setup.against ?? []);
    for (const source of sources) {
      this.#hasStopped = this.#mustStop();
      if (this.#hasStopped) break;
      await (solutions ? this.#checkPaired(source, solutions) : this.#check(source));
    }
    const { inputs, clues, ...counts } = this.#ledger.summarize();
    const complete = !this.#hasStopped && this.#errors.length === 0;
    // After a run that was cut short, a read may still be under way in these workspaces.
    if (complete) for (const engine of [this.#spareEngine, this.#engine]) if (engine) returnEngine(engine);
    return {
      kind: this.#task.kind,
      ...counts,
      errors: this.#errors,
      complete,
      inputs,
      ...(against.length > 0 && { against }),
      skippedFiles: this.#skippedFiles,
      ...(clues && { clues }),
      engine: this.#engine.name,
      threads: 1 + (pool?.size ?? 0),
      seconds: Math.max(1, Date.now() - started) / 1000,
    };
  }
}

export async function runCheck(options: CheckOptions, setup: RunSetup): Promise<Summary> {
  return new Run(options, setup).run();
}
