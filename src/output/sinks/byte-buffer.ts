/** Output on its way to a destination. One buffer serves batch after batch, since fresh memory costs more than filling it. */
export class ByteBuffer {
  #bytes = new Uint8Array();
  #length = 0;

  /** Copies them. */
  add(bytes: Uint8Array): void {
    if (this.#length + bytes.length > this.#bytes.length) {
      const held = this.#bytes.subarray(0, this.#length);
      this.#bytes = new Uint8Array(2 * (this.#length + bytes.length));
      this.#bytes.set(held);
    }
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  /** Empties it. The bytes are good until more are added. */
  take(): Uint8Array {
    const taken = this.#bytes.subarray(0, this.#length);
    this.#length = 0;
    return taken;
  }
}
