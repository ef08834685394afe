// Numbers as binary files and typed arrays store them.
import { BAD_VALUE, type Cells } from "../core/shape.js";

export interface ItemType {
  family: "int" | "uint" | "float";
  bytes: number;
  bigEndian: boolean;
}

/** A sign, five bits of exponent and ten of fraction. Node 20 has no `getFloat16`. */
function halfFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  const steps = exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1));
  return (sign * steps) / 2 ** 24;
}

export function readItem(view: DataView, index: number, { family, bytes, bigEndian }: ItemType): number {
  const at = index * bytes;
  if (family === "float" && bytes === 2) return halfFloat(view.getUint16(at, !bigEndian));
  if (family === "float") return bytes === 4 ? view.getFloat32(at, !bigEndian) : view.getFloat64(at, !bigEndian);
  const signed = family === "int";
  if (bytes === 1) return signed ? view.getInt8(at) : view.getUint8(at);
  if (bytes === 2) return signed ? view.getInt16(at, !bigEndian) : view.getUint16(at, !bigEndian);
  if (bytes === 4) return signed ? view.getInt32(at, !bigEndian) : view.getUint32(at, !bigEndian);
  return Number(signed ? view.getBigInt64(at, !bigEndian) : view.getBigUint64(at, !bigEndian));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function unpackItems(
  items: Uint8Array,
  type: ItemType,
  offset: number,
  cells: Cells,
  blanks: readonly number[] = [],
): void {
  const view = viewOf(items);
  const most = cells.BYTES_PER_ELEMENT === 1 ? 255 : 2 ** 31 - 1;
  for (let index = 0; index < cells.length; index++) {
    const item = readItem(view, index, type);
    const value = item - offset;
    cells[index] =
      Number.isInteger(value) && value >= 0 && value <= most ? value : blanks.includes(item) ? 0 : BAD_VALUE;
  }
}

/** How many scores each cell has, and the number that the first of them stands for. */
export interface Classes {
  count: number;
  lowest: number;
}

/**
 * The first of a cell's largest scores, or why there is none. Where they are only 0 and 1 they are marks, and to pick
 * one of several or of none would make up a digit.
 */
function largestClass(
  view: DataView,
  cell: number,
  type: ItemType,
  count: number,
): number | "no class" | "several classes" | "not a number" {
  let [largest, best, marks, others] = [0, -Infinity, 0, 0];
  for (let each = 0; each < count; each++) {
    const score = readItem(view, cell * count + each, type);
    if (Number.isNaN(score)) return "not a number";
    if (score > best) [largest, best] = [each, score];
    if (score === 1) marks++;
    else if (score !== 0) others++;
  }
  return others > 0 || marks === 1 ? largest : marks === 0 ? "no class" : "several classes";
}

/** As a decoder takes it: a number, NaN for a blank, or words that make a bad cell. */
export function cellOfClasses(view: DataView, cell: number, type: ItemType, { count, lowest }: Classes): unknown {
  const largest = largestClass(view, cell, type, count);
  return typeof largest === "number" ? largest + lowest : largest === "no class" ? NaN : largest;
}

export function unpackClasses(items: Uint8Array, type: ItemType, { count, lowest }: Classes, cells: Cells): void {
  const view = viewOf(items);
  const most = cells.BYTES_PER_ELEMENT === 1 ? 255 : Infinity;
  for (let cell = 0; cell < cells.length; cell++) {
    const largest = largestClass(view, cell, type, count);
    const value = largest === "no class" ? 0 : Number(largest) + lowest;
    cells[cell] = value >= 0 && value <= most ? value : BAD_VALUE;
  }
}
