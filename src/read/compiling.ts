// When a record that was read with care may teach how to take those like it in bulk.
import { everyRole, valueOf } from "../core/fields.js";
import { boardOf, type Setup } from "./setup.js";

/** Learning costs as much as reading many records, so an irregular input is tried ever more rarely, down to this. */
const MOST_RECORDS_BETWEEN_LESSONS = 1024;

export class LessonTimer {
  #missesInARow = 0;
  #untilLesson = 0;
  #betweenLessons = 1;

  /** The present lesson has served for some records. */
  noteUse(): void {
    this.#missesInARow = 0;
  }

  /** To be asked for each sound record that is read with care. One odd record does not end a lesson. */
  isDue(hasLesson: boolean): boolean {
    return --this.#untilLesson <= 0 && (!hasLesson || ++this.#missesInARow > 1);
  }

  noteTry(): void {
    this.#untilLesson = this.#betweenLessons;
    this.#betweenLessons = Math.min(2 * this.#betweenLessons, MOST_RECORDS_BETWEEN_LESSONS);
  }
}

export function mayTeach(record: unknown, { fields, otherFields }: Setup): boolean {
  // Other cells in the same prose might not be the ones taken out of it.
  const hasProse = everyRole(fields).some(
    (field) => field.extract && boardOf(record, field) !== valueOf(record, field),
  );
  return otherFields.length === 0 && !hasProse;
}
