// A .npy file whose length, and so its header, is known last.
import { NPY_HEADER_BYTES, type NpyArray, npyHeader } from "../../read/npy/header.js";
import type { Destination, HeaderLastDestination } from "./destination.js";

export class NpyOutput implements Destination {
  readonly #destination: HeaderLastDestination;

  constructor(destination: HeaderLastDestination) {
    this.#destination = destination;
    destination.reserveHeader(NPY_HEADER_BYTES);
  }

  /** Items, in row order. */
  add(items: Uint8Array | string): void {
    this.#destination.add(items);
  }

  finish(array: NpyArray): Promise<void> {
    return this.#destination.writeHeader(npyHeader(array));
  }
}
