// The box for pasted text. What replaces its text can be undone.
import { part } from "./dom.js";
import type { Settings } from "./form.js";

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
  #last = "";
  /** A sample's text is not worth keeping until the user has changed it. */
  #isOwn = false;
  #replaced: { text: string; settings: Settings } | undefined;

  /** After the user has typed or pasted in the box. Returns whether that was an edit, rather than a new text. */
  noteInput(): boolean {
    const isEdit = isEditOf(this.#last, this.box.value);
    [this.#last, this.#isOwn] = [this.box.value, true];
    return isEdit;
  }

  /** `settings` are those that go with the text that is replaced. */
  replace(text: string, isOwn: boolean, settings: Settings): void {
    if (this.#isOwn && this.box.value.trim() !== "") this.#replaced = { text: this.box.value, settings };
    this.#last = this.box.value = text;
    this.#isOwn = isOwn;
    part("restore").hidden = !this.#replaced;
  }

  /** Returns the settings that went with the text. */
  restore(current: Settings): Settings {
    const { text, settings } = this.#replaced!;
    this.#replaced = undefined;
    this.replace(text, true, current);
    return settings;
  }
}
