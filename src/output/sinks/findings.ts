// Explains the first failures, or all of them, to whoever asks.
import { EVERY_FAULT, type Failure, type Results, type Sink } from "../../run/results.js";

export class FindingsSink implements Sink {
  /** Failures explained so far. */
  count = 0;
  readonly #onFailure: (failure: Failure) => unknown;
  readonly #most: number;

  /** Promises that `onFailure` returns are awaited together, before the next batch. */
  constructor(onFailure: (failure: Failure) => unknown, most = Infinity) {
    this.#onFailure = onFailure;
    this.#most = most;
  }

  get explainsAll(): boolean {
    return this.#most === Infinity;
  }

  get wanted(): number {
    return this.count < this.#most ? EVERY_FAULT : 0;
  }

  take(results: Results): Promise<unknown> | undefined {
    const pending: unknown[] = [];
    try {
      for (const index of results.indices(() => this.wanted)) {
        this.count++;
        const answer = this.#onFailure(results.explain(index));
        if (typeof answer === "object") pending.push(answer);
      }
    } catch (error) {
      // Left alone, the rejection of an earlier promise would end the process.
      pending.unshift(Promise.reject(error));
    }
    return pending.length > 0 ? Promise.all(pending) : undefined;
  }
}
