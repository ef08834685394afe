/** Where a sink writes. Bytes are not copied, so they need stay as they are only until the batch is done with. */
export interface Destination {
  add(data: Uint8Array | string): void;
}
