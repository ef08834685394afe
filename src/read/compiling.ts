// When a record that was read with care is compiled to a template, which takes those like it in bulk.
import { everyRole, valueOf } from "../core/fields.js";
import { boardOf, type Setup } from "./setup.js";

/** Compiling costs as much as reading many records, so an irregular input is tried ever more rarely, down to this. */
const MAX_INTERVAL = 1024;

export class CompileTimer {
  #missesInARow = 0;
  #untilNext = 0;
  #interval = 1;

  /** The present template has served for some records. */
  noteUse(): void {
    this.#missesInARow = 0;
  }

  /** To be asked for each sound record that is read with care. One odd record does not end a template. */
  isDue(hasTemplate: boolean): boolean {
    return --this.#untilNext <= 0 && (!hasTemplate || ++this.#missesInARow > 1);
  }

  noteTry(): void {
    this.#untilNext = this.#interval;
    this.#interval = Math.min(2 * this.#interval, MAX_INTERVAL);
  }
}

export function mayCompile(record: unknown, { fields, otherFields }: Setup): boolean {
  // Other cells in the same prose might not be the ones taken out of it.
  const hasProse = everyRole(fields).some(
    (field) => field.extract && boardOf(record, field) !== valueOf(record, field),
  );
  return otherFields.length === 0 && !hasProse;
}
