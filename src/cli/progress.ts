import type { SingleBar } from "cli-progress";
import { formatCount } from "../core/words.js";
import type { Results, Sink } from "../run/results.js";
import type { Progress } from "../run/summary.js";

/** A short run shows no bar. */
const DELAY_MS = 200;

/** A bar on standard error, for when that is a terminal. */
export class ProgressBar implements Sink {
  readonly #create: (hasTotal: boolean) => SingleBar;
  readonly #started = Date.now();
  #bar: SingleBar | undefined;

  private constructor(create: (hasTotal: boolean) => SingleBar) {
    this.#create = create;
  }

  static async load(): Promise<ProgressBar> {
    const { default: library } = await import("cli-progress");
    const format = (hasTotal: boolean): string => `${hasTotal ? "[{bar}] {percentage}%  " : ""}{records} records`;
    // Wrapping is left alone, since Ctrl-C would leave it switched off.
    return new ProgressBar(
      (hasTotal) =>
        new library.SingleBar({ format: format(hasTotal), barsize: 30, clearOnComplete: true, linewrap: true }),
    );
  }

  take(_: Results, { records, bytes, totalBytes }: Progress): void {
    this.show(records, bytes, totalBytes);
  }

  show(records: number, done: number, total: number | undefined): void {
    if (Date.now() - this.#started < DELAY_MS) return;
    const payload = { records: formatCount(records) };
    if (this.#bar) return this.#bar.update(done, payload);
    this.#bar = this.#create(total !== undefined);
    this.#bar.start(total ?? Number.MAX_SAFE_INTEGER, done, payload);
  }

  /** Makes way for other output. The next batch brings the bar back. */
  clear(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}
