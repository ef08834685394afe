// Messages for people. They go straight to the descriptor: setting up process.stdout takes longer than a small check.
import { fstatSync, writeSync } from "node:fs";
import { styleText } from "node:util";
import { systemError } from "../node/files.js";
import { escapeControls } from "../output/show/escape.js";
import type { Paint } from "../output/show/text-board.js";

export const EXIT = { valid: 0, findings: 1, failed: 2 } as const;

class Terminal {
  readonly #descriptor: 1 | 2;

  constructor(descriptor: 1 | 2) {
    this.#descriptor = descriptor;
  }

  get isInteractive(): boolean {
    return fstatSync(this.#descriptor).isCharacterDevice() && this.#stream.isTTY;
  }

  get #stream(): NodeJS.WriteStream {
    return this.#descriptor === 1 ? process.stdout : process.stderr;
  }

  /** Node decides, from the stream and from NO_COLOR and FORCE_COLOR. */
  readonly paint: Paint = (style, text) =>
    this.isInteractive || process.env.FORCE_COLOR ? styleText(style, text, { stream: this.#stream }) : text;

  print(text: string): void {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length;) {
      try {
        at += writeSync(this.#descriptor, bytes, at);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        // With nobody left to read, the exit status still gives the verdict.
        if (code === "EPIPE" || (code !== "EAGAIN" && this.#descriptor === 2)) return;
        if (code !== "EAGAIN") throw systemError("write-failed", "cannot write standard output", error);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      }
    }
  }
}

export const standardOutput = new Terminal(1);
export const standardError = new Terminal(2);

export function complain(message: string): void {
  standardError.print(`gridcheck: ${escapeControls(message)}\n`);
}
