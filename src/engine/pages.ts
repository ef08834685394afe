// The steps from a Parquet page to arrays that are worth a kernel. They depend on no engine's rules or workspace.

export type Numbers = Uint8Array | Uint32Array;

export interface Runs {
  /** Bytes if they are up to 8 bits wide. Good until the next call. */
  numbers: Numbers;
  lowest: number;
  highest: number;
}

export type Decompressor = (input: Uint8Array, length: number) => Uint8Array;

/** Each throws on what is corrupt. */
export interface PageKernels {
  /** By Parquet's names for them. */
  readonly codecs: Partial<Record<string, Decompressor>>;
  /** One number or more. */
  readRuns(bytes: Uint8Array, width: number, count: number): Runs;
  /** The index of each, and then the length. */
  findZeros(bytes: Uint8Array): Uint32Array;
  /** Absent where a plain loop is no slower. */
  translate?(indices: Uint8Array, table: Uint8Array): Uint8Array;
}
