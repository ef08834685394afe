// The box for pasted text. What replaces its text can be undone.
import { part } from "./dom.js";
import type { TemporarySettings } from "./temporary-settings.js";

function sharedLength(a: string, b: string, at: (index: number) => number): number {
  let length = 0;
  while (length < a.length && a.at(at(length)) === b.at(at(length))) length++;
  return length;
}

/** Whether most of the shorter text is still there, at the start and the end of the other. */
function isEditOf(before: string, after: string): boolean {
  const kept = sharedLength(before, after, (index) => index) + sharedLength(before, after, (index) => ~index);
  return 2 * kept > Math.min(before.length, after.length);
}

export class PastedText {
  readonly box = part("pasted") as HTMLTextAreaElement;
  readonly #settings: TemporarySettings;
  #last = "";
  /** A sample's text is not worth keeping until the user has changed it. */
  #isOwn = false;
  /** The latest last. */
  readonly #replaced: { text: string; restoreSettings: () => void }[] = [];

  constructor(settings: TemporarySettings) {
    this.#settings = settings;
  }

  /** After the user has typed or pasted in the box. Returns whether that was an edit, rather than a new text. */
  noteInput(): boolean {
    const isEdit = isEditOf(this.#last, this.box.value);
    [this.#last, this.#isOwn] = [this.box.value, true];
    return isEdit;
  }

  replace(text: string, isOwn: boolean): void {
    if (this.#isOwn && this.box.value.trim() !== "")
      this.#replaced.push({ text: this.box.value, restoreSettings: this.#settings.remember() });
    this.#last = this.box.value = text;
    this.#isOwn = isOwn;
    part("restore").hidden = this.#replaced.length === 0;
  }

  /** Returns a function that brings back the text's settings too. */
  restore(): () => void {
    const { text, restoreSettings } = this.#replaced.pop()!;
    const { length } = this.#replaced;
    this.replace(text, true);
    // The text that gives way waits behind the others, so that each comes round in turn.
    this.#replaced.unshift(...this.#replaced.splice(length));
    return restoreSettings;
  }
}
