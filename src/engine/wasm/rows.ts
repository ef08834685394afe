// Lays out columns for assembly/rows.ts.
import { sum } from "../../core/lists.js";
import type { TextColumn } from "../engine.js";
import type { Workspace } from "../workspace.js";
import type { Kernels } from "./exports.js";

const COLUMN_WORDS = 4;
const MAX_DIGITS = 16;
const utf8 = new TextEncoder();

/** Room for the longest text and its length, such that the values after it stay aligned. */
function strideOf(texts: readonly Uint8Array[]): number {
  return 8 * Math.ceil((4 + Math.max(...texts.map(({ length }) => length))) / 8);
}

export function formatRows(
  kernels: Kernels,
  { cells, text }: Workspace,
  columns: readonly TextColumn[],
  count: number,
): Uint8Array | undefined {
  const choices = columns.map(({ texts }) => texts.map((each) => utf8.encode(each)));
  const strides = choices.map(strideOf);
  const tableBytes = sum(choices.map(({ length }, at) => 4 * COLUMN_WORDS + 8 * count + length * strides[at]!));
  if (tableBytes > cells.length || count * (sum(strides) + MAX_DIGITS * columns.length) > text.length) return undefined;

  const { buffer, byteOffset } = cells;
  const [bytes, words] = [new Uint8Array(buffer), new Uint32Array(buffer)];
  let free = byteOffset + 4 * COLUMN_WORDS * columns.length;
  columns.forEach(({ values, hasDigits }, at) => {
    words.set([free, free + 8 * count, strides[at]!, Number(hasDigits)], byteOffset / 4 + COLUMN_WORDS * at);
    new Float64Array(buffer, free, count).set(values);
    free += 8 * count;
    for (const choice of choices[at]!) {
      words[free / 4] = choice.length;
      bytes.set(choice, free + 4);
      free += strides[at]!;
    }
  });
  return text.subarray(0, kernels.formatRows(byteOffset, columns.length, count, text.byteOffset));
}
