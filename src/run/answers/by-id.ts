// Answers in any order. They are all held in memory, and each puzzle takes the one that has its id.
import { canonical } from "../../core/canonical.js";
import { Damage } from "../../core/codec.js";
import { GridcheckError } from "../../core/errors.js";
import type { Field } from "../../core/fields.js";
import { range } from "../../core/lists.js";
import { toJson } from "../../core/values.js";
import { formatCount, plural, quote } from "../../core/words.js";
import { chosenField } from "../../detect/chosen.js";
import { MAX_BATCH_RECORDS } from "../../engine/workspace.js";
import type { FieldChoice } from "../../options/types.js";
import type { Batch, Records } from "../../read/batch.js";
import type { BoardFile } from "../board-file.js";
import { originName } from "../summary.js";
import { type Found, gather, type Held, hold } from "./held.js";
import type { Answers, Matcher, AnswerInput } from "./pairing.js";

const MAX_IDS = 5_000_000;
const MAX_BYTES = 2 ** 31;

/** In place of an answer's number, once a puzzle has had the id. */
const ASKED = -1;

/** A batch's records, and how many come before them in their input. */
interface Placed {
  records: Records;
  input: string;
  before: number;
}

/** As JSON text, so that no id keeps the line alive that it was cut from. */
function idOf(records: Records, index: number, field: Field): string | undefined {
  const id = canonical(records.pick(index, [field])[0]);
  return id === "" ? undefined : JSON.stringify(id);
}

function placeOf({ input, before, records }: Placed, index: number): string {
  return originName({ input, line: records.line(index), record: before + index + 1 });
}

function shown(id: string): string {
  return quote(JSON.parse(id));
}

export class AnswersById implements AnswerInput {
  readonly name: string;
  readonly fields: BoardFile["fields"];
  readonly isReference: boolean;
  isProse = false;
  readonly #choice: FieldChoice;
  readonly #held: (Held & Placed)[] = [];
  /** Each answer's number tells its batch and its place there. */
  readonly #numbers = new Map<string, number>();
  #bytes = 0;

  constructor({ name, fields, isReference }: Omit<AnswerInput, "match">, choice: FieldChoice) {
    [this.name, this.fields, this.isReference, this.#choice] = [name, fields, isReference, choice];
  }

  #enter(id: string, number: number, bytes = 0): void {
    if (this.#numbers.set(id, number).size <= MAX_IDS && bytes <= MAX_BYTES) return;
    throw new GridcheckError(
      "past-limit",
      `--join is limited to ${formatCount(MAX_IDS)} ids and 2 GiB of answers: sort the files alike, and pair them by position`,
    );
  }

  #at(number: number): { held: Held & Placed; index: number } {
    return { held: this.#held[Math.floor(number / MAX_BATCH_RECORDS)]!, index: number % MAX_BATCH_RECORDS };
  }

  /** Takes in one file of answers, and yields after each batch. */
  async *load(file: BoardFile, batches: AsyncIterable<Batch>): AsyncGenerator<void> {
    if (toJson(file.fields) !== toJson(this.fields))
      throw new GridcheckError("unsupported", `its boards are not named and written like the others in ${this.name}`);
    this.isProse ||= file.plan.extract === true;
    const field = chosenField(file.plan, this.#choice);
    let before = 0;
    for await (const batch of batches) {
      const first = this.#held.length * MAX_BATCH_RECORDS;
      const held = { ...hold(batch), input: file.name, before };
      this.#held.push(held);
      for (const index of range(batch.count)) {
        const id = idOf(held.records, index, field);
        if (id === undefined)
          throw new GridcheckError("damaged", `the answer at ${placeOf(held, index)} has no ${field.name}`);
        if (this.#numbers.has(id)) throw this.#twice(field, id, placeOf(held, index));
        this.#enter(id, first + index, this.#bytes + file.place.offset);
      }
      before += batch.count;
      yield;
    }
    this.#bytes += file.place.offset;
  }

  #twice({ name }: Field, id: string, place: string): GridcheckError {
    return new GridcheckError("ambiguous", `${name} ${shown(id)} occurs twice, again at ${place}`);
  }

  #take(field: Field, id: string | undefined, place: () => string): Found {
    if (id === undefined) return new Damage("bad-record", `the puzzle has no ${field.name}, and so no answer`);
    const number = this.#numbers.get(id);
    if (number === ASKED) throw this.#twice(field, id, place());
    this.#enter(id, ASKED);
    return number === undefined
      ? new Damage("bad-record", `no answer has ${field.name} ${shown(id)}`)
      : this.#at(number);
  }

  match(puzzles: BoardFile): Matcher {
    const field = chosenField(puzzles.plan, this.#choice);
    let [before, answers] = [0, undefined as Answers | undefined];
    return {
      answersFrom: async (batch, first) => {
        if (first > 0) return { batch: answers!, first };
        const { records, count } = batch;
        const found = range(count).map((index) =>
          this.#take(field, idOf(records, index, field), () =>
            placeOf({ input: puzzles.name, before, records }, index),
          ),
        );
        before += count;
        return { batch: (answers = gather(found, this.fields, batch.shape)), first };
      },
    };
  }

  surplus(): GridcheckError | undefined {
    let [count, first] = [0, ""];
    for (const [id, number] of this.#numbers) {
      if (number === ASKED || count++ > 0) continue;
      const { held, index } = this.#at(number);
      first = `no puzzle has ${this.#choice} ${shown(id)}, which the answer at ${placeOf(held, index)} has`;
    }
    const others = count > 1 ? `; ${plural(count, "answer")} have no puzzle` : "";
    return count > 0 ? new GridcheckError("damaged", first + others) : undefined;
  }
}
