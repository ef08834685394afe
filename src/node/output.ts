// Buffered writing to one descriptor.
import { write } from "node:fs";
import { promisify } from "node:util";
import { concat, FileStream } from "../input/stream.js";
import { seekableOf, systemError } from "./files.js";

/** Whoever was reading has had enough. */
export class ClosedPipe extends Error {}

export class Output {
  readonly #name: string;
  readonly #descriptor: number;
  #pending: Uint8Array[] = [];
  #text = "";

  constructor(name: string, descriptor: number) {
    this.#name = name;
    this.#descriptor = descriptor;
  }

  /** Holds data until the next flush. Bytes are not copied, so they must stay as they are until then. */
  add(data: Uint8Array | string): void {
    if (typeof data === "string") return void (this.#text += data);
    if (this.#text !== "") this.#pending.push(Buffer.from(this.#text));
    this.#text = "";
    this.#pending.push(data);
  }

  /** Resolves when the data is written, so a slow reader slows the writer. A `position` is for files alone. */
  async flush(position?: number): Promise<void> {
    if (this.#text !== "") this.add(new Uint8Array());
    const pieces = this.#pending.splice(0);
    const bytes = pieces.length === 1 ? pieces[0]! : concat(pieces);
    for (let at = 0; at < bytes.length;) {
      try {
        at += (
          await promisify(write)(
            this.#descriptor,
            bytes,
            at,
            bytes.length - at,
            position === undefined ? null : position + at,
          )
        ).bytesWritten;
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "EPIPE") throw new ClosedPipe();
        if (code !== "EAGAIN") throw systemError("write-failed", `cannot write ${this.#name}`, error);
        await new Promise((wake) => setTimeout(wake, 1));
      }
    }
  }

  /** Writes the whole of an open file. */
  async copy(descriptor: number): Promise<void> {
    for await (const chunk of new FileStream(seekableOf(descriptor)).chunks()) {
      this.add(chunk);
      await this.flush();
    }
  }
}
