// Settings that a sample, a button or a role made. They suit one input, and go with it.
import type { Form, Settings } from "./form.js";

/** How an input is related to the one before. */
export type Kinship = "edited" | "chosen again" | "other";

/** These leave fields unchecked, so they never pass to another file, even under the same name. */
const WAIVERS = ["ignore", "solution"];

export class TemporarySettings {
  readonly #form: Form;
  /** What each option was before. */
  #earlier = new Map<string, readonly string[]>();

  constructor(form: Form) {
    this.#form = form;
  }

  /** Returns whether anything changed. */
  take(settings: Settings): boolean {
    const changed = Object.keys(settings).filter((name) => String(settings[name]) !== String(this.#form.read(name)));
    for (const name of changed) if (!this.#earlier.has(name)) this.#earlier.set(name, this.#form.read(name));
    this.#form.set(settings);
    return changed.length > 0;
  }

  /** The user has set these by hand, or all of them. */
  forget(names = [...this.#earlier.keys()]): void {
    for (const name of names) this.#earlier.delete(name);
  }

  /** Returns a function that puts every setting back as it is now, temporary or not. */
  remember(): () => void {
    const [settings, earlier] = [this.#form.readAll(), new Map(this.#earlier)];
    return () => {
      this.#form.set(settings);
      this.#earlier = earlier;
    };
  }

  restore(kinship: Kinship): void {
    if (kinship === "edited") return;
    const due = [...this.#earlier].filter(([name]) => kinship === "other" || WAIVERS.includes(name));
    this.#form.set(Object.fromEntries(due));
    this.forget(due.map(([name]) => name));
  }
}
