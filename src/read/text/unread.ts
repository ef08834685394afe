// Text between records, on its way to the guard. A board may span many pieces of it, so they are joined first.
import { GridcheckError } from "../../core/errors.js";
import { countLineEnds } from "../../io/lines.js";
import type { Guard } from "../setup.js";

/** Past this the text is looked at, and all but its end dropped. */
const MAX_HELD = 256 * 1024;
/** Any ordinary board fits in this much. */
export const OVERLAP = 16 * 1024;

export class UnreadText {
  readonly #guard: Pick<Guard, "inText">;
  #text = "";
  #name = "";
  #line = 0;

  constructor(guard: Pick<Guard, "inText">) {
    this.#guard = guard;
  }

  get isEmpty(): boolean {
    return this.#text === "";
  }

  /** Without a name, the text goes with what came before it. */
  add(text: string, name = this.#name, line: number): void {
    if (name !== this.#name) this.settle();
    if (this.isEmpty) [this.#name, this.#line] = [name, line];
    this.#text += text;
    if (this.#text.length <= MAX_HELD) return;
    const held = this.#text;
    this.settle();
    this.#text = held.slice(-OVERLAP);
    this.#line += countLineEnds(held.slice(0, -OVERLAP));
  }

  /** Throws if what was added since the last record holds a board. */
  settle(): void {
    const text = this.#text;
    this.#text = "";
    const found = text === "" ? undefined : this.#guard.inText(text, this.#name);
    if (found)
      throw new GridcheckError(
        "ambiguous",
        `line ${this.#line + countLineEnds(text.slice(0, found.at))}: ${found.message}`,
      );
  }
}
