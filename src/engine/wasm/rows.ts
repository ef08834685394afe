// Lays out columns for assembly/rows.ts.
import { sum } from "../../core/lists.js";
import type { TextColumn } from "../engine.js";
import type { Workspace } from "../workspace.js";
import type { Kernels } from "./exports.js";

const COLUMN_WORDS = 4;
const MAX_DIGITS = 16;
const utf8 = new TextEncoder();

/** The label before each text, as UTF-8, and where each starts. */
function encoded({ label, texts }: TextColumn): { bytes: Uint8Array; starts: Uint32Array; longest: number } {
  const joined = label + texts.join(label);
  const bytes = utf8.encode(joined);
  const starts = new Uint32Array(texts.length + 1);
  let longest = 0;
  for (let at = 0; at < texts.length; at++) {
    const length =
      bytes.length === joined.length ? label.length + texts[at]!.length : utf8.encode(label + texts[at]).length;
    starts[at + 1] = starts[at]! + length;
    longest = Math.max(longest, length);
  }
  return { bytes, starts, longest };
}

function aligned(bytes: number): number {
  return 8 * Math.ceil(bytes / 8);
}

export function formatRows(
  kernels: Kernels,
  { cells, text }: Workspace,
  columns: readonly TextColumn[],
  count: number,
): Uint8Array | undefined {
  const choices = columns.map(encoded);
  const sizes = choices.map(({ bytes, starts }) => 8 * count + aligned(starts.byteLength + bytes.length));
  const mostBytes = count * sum(choices.map(({ longest }) => longest + MAX_DIGITS));
  if (4 * COLUMN_WORDS * columns.length + sum(sizes) > cells.length || mostBytes > text.length) return undefined;

  const { buffer, byteOffset } = cells;
  const words = new Uint32Array(buffer);
  let free = byteOffset + 4 * COLUMN_WORDS * columns.length;
  columns.forEach(({ values, hasDigits }, at) => {
    const { bytes, starts } = choices[at]!;
    const addresses = free + 8 * count;
    const first = addresses + starts.byteLength;
    words.set([free, addresses, Number(hasDigits)], byteOffset / 4 + COLUMN_WORDS * at);
    new Float64Array(buffer, free, count).set(values);
    for (let choice = 0; choice < starts.length; choice++) words[addresses / 4 + choice] = first + starts[choice]!;
    new Uint8Array(buffer, first).set(bytes);
    free += sizes[at]!;
  });
  return text.subarray(0, kernels.formatRows(byteOffset, columns.length, count, text.byteOffset));
}
