// Half of the records of one or more arrays, as an array of the same type.
import { GridcheckError } from "../../core/errors.js";
import type { NpyArray } from "../../read/npy/header.js";
import type { ItemCursor, StoredArray } from "../../read/npy/stored.js";
import type { BoardFile } from "../../run/board-file.js";
import { EVERY_VERDICT, type Results } from "../../run/results.js";
import type { FileSink, HeaderLastDestination } from "./destination.js";
import { type Half, rowsIn } from "./half.js";
import { NpyOutput } from "./npy-output.js";

function described({ description, dimensions }: NpyArray): string {
  return `${description} of shape (N, ${dimensions.join(", ")})`;
}

export class NpySplit implements FileSink {
  readonly wanted = EVERY_VERDICT;
  readonly #output: NpyOutput;
  readonly #half: Half;
  #first: { name: string; record: NpyArray } | undefined;
  #input: { next: ItemCursor; recordBytes: number } | undefined;
  #rows = 0;

  constructor(destination: HeaderLastDestination, half: Half) {
    this.#output = new NpyOutput(destination);
    this.#half = half;
  }

  begin({ name, stored }: BoardFile): void {
    const array = stored as StoredArray;
    const first = (this.#first ??= { name, record: array.record });
    const [own, wanted] = [described(array.record), described(first.record)];
    if (own !== wanted)
      throw new GridcheckError(
        "unsupported",
        `--${this.#half} writes one array, but ${first.name} is ${wanted} and ${name} is ${own}`,
      );
    this.#input = { next: array.cursor(), recordBytes: array.recordBytes };
  }

  async take(results: Results): Promise<void> {
    const { next, recordBytes } = this.#input!;
    const keeps = rowsIn(this.#half, results);
    const items = await next(keeps.length * recordBytes);
    for (let row = keeps.indexOf(1), end; row >= 0; row = keeps.indexOf(1, end)) {
      for (end = row; keeps[end];) end++;
      this.#output.add(items.subarray(row * recordBytes, end * recordBytes));
      this.#rows += end - row;
    }
  }

  finish(): Promise<void> {
    const { description, dimensions } = this.#first!.record;
    return this.#output.finish({ description, dimensions: [this.#rows, ...dimensions] });
  }
}
