// Answers in any order. They are all held in memory, and each puzzle takes the one that has its id.
import { Damage } from "../../core/codec.js";
import { GridcheckError } from "../../core/errors.js";
import { type ByRole, type Field, mapRoles } from "../../core/fields.js";
import { MAX_SAMPLES, tooManySamples } from "../../core/samples.js";
import { toJson } from "../../core/values.js";
import { formatCount, plural, quote } from "../../core/words.js";
import { chosenField } from "../../detect/chosen.js";
import type { Engine } from "../../engine/engine.js";
import { MAX_BATCH_RECORDS } from "../../engine/workspace.js";
import type { FieldChoice } from "../../options/types.js";
import type { Batch, Records } from "../../read/batch.js";
import type { BoardFile } from "../board-file.js";
import { originName } from "../summary.js";
import { boardsIn, type Found, gather, type Held, type HeldRecord, hold } from "./held.js";
import { Ids, idsIn } from "./ids.js";
import type { AnswerInput, Answers, Matcher } from "./pairing.js";

const MAX_IDS = 5_000_000;
const MAX_BYTES = 2 ** 31;

/** In place of an answer's number, once a puzzle has had the id. */
const ASKED = -1;

/** A batch's records, and how many come before them in their input. */
interface Placed {
  records: Records;
  input: string;
  before: number;
  /** The one with their ids. */
  field: Field;
}

type HeldAnswer = HeldRecord & { held: Placed };

function placeOf({ input, before, records }: Placed, index: number): string {
  return originName({ input, line: records.line(index), record: before + index + 1 });
}

function idOf({ records, field }: Placed, index: number): string {
  return idsIn(records, field, [index])[0]!;
}

/** With its field's name. */
function idAt(placed: Placed, index: number): string {
  return `${placed.field.name} ${quote(idOf(placed, index))}`;
}

function twice(placed: Placed, index: number, remedy = ""): GridcheckError {
  return new GridcheckError(
    "ambiguous",
    `${idAt(placed, index)} occurs twice, again at ${placeOf(placed, index)}${remedy}`,
  );
}

export class AnswersById implements AnswerInput {
  readonly name: string;
  readonly fields: BoardFile["fields"];
  readonly isReference: boolean;
  isProse = false;
  readonly #choice: FieldChoice;
  readonly #held: (Held & Placed)[] = [];
  readonly #ids: Ids;
  /** By the number of its id, each answer's own, which tells its batch and its place there. */
  readonly #numbers: number[] = [];
  /** Where ids may repeat: for each answer but the first, the number of the one before it with its id. */
  readonly #earlier: Map<number, number> | undefined;
  /** The samples of each id so far, in the field that has most. */
  readonly #sampleCounts: number[] = [];
  #areSampled: ByRole<boolean>;
  #bytes = 0;

  constructor(
    { name, fields, isReference }: Omit<AnswerInput, "match">,
    choice: FieldChoice,
    mayRepeat: boolean,
    engine: Engine,
  ) {
    this.#ids = new Ids(engine.createSeenSet());
    [this.name, this.fields, this.isReference, this.#choice] = [name, fields, isReference, choice];
    this.#earlier = mayRepeat ? new Map() : undefined;
    this.#areSampled = mapRoles(fields, () => mayRepeat);
  }

  #requireRoom(bytes = 0): void {
    if (this.#ids.size + (this.#earlier?.size ?? 0) <= MAX_IDS && bytes <= MAX_BYTES) return;
    throw new GridcheckError(
      "past-limit",
      `--join is limited to ${formatCount(MAX_IDS)} ids and 2 GiB of answers: sort the files alike, and pair them by position`,
    );
  }

  #at(number: number): HeldAnswer {
    return { held: this.#held[Math.floor(number / MAX_BATCH_RECORDS)]!, index: number % MAX_BATCH_RECORDS };
  }

  #countSamples(id: number, record: HeldAnswer): void {
    const { held, index } = record;
    const own = Math.max(1, ...held.columns.map((_, column) => boardsIn(record, column)));
    const count = (this.#sampleCounts[id] ?? 0) + own;
    if (count > MAX_SAMPLES) throw tooManySamples(idAt(held, index));
    this.#sampleCounts[id] = count;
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
      const held = { ...hold(batch), input: file.name, before, field };
      this.#held.push(held);
      this.#areSampled = mapRoles(
        this.#areSampled,
        (isSampled, column) => held.columns[column]!.starts !== undefined || isSampled,
      );
      const ids = this.#ids.numbersOf(batch, field);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index]!;
        if (id < 0) throw new GridcheckError("damaged", `the answer at ${placeOf(held, index)} has no ${field.name}`);
        const earlier = this.#numbers[id];
        if (this.#earlier) this.#countSamples(id, { held, index });
        if (earlier !== undefined) {
          const remedy = this.isReference ? "" : ": --samples takes them as several answers to one puzzle";
          if (!this.#earlier) throw twice(held, index, remedy);
          this.#earlier.set(first + index, earlier);
        }
        this.#numbers[id] = first + index;
      }
      this.#requireRoom(this.#bytes + file.place.offset);
      before += batch.count;
      yield;
    }
    this.#bytes += file.place.offset;
  }

  #take(id: number, puzzles: Placed, index: number): Found {
    if (id < 0) return new Damage("bad-record", `the puzzle has no ${puzzles.field.name}, and so no answer`);
    const number = this.#numbers[id];
    if (number === ASKED) throw twice(puzzles, index);
    this.#numbers[id] = ASKED;
    if (number === undefined) return new Damage("bad-record", `no answer has ${idAt(puzzles, index)}`);
    const records = [this.#at(number)];
    for (let each = this.#earlier?.get(number); each !== undefined; each = this.#earlier!.get(each))
      records.push(this.#at(each));
    return records.reverse();
  }

  match(puzzles: BoardFile): Matcher {
    const field = chosenField(puzzles.plan, this.#choice);
    let [before, from, answers] = [0, 0, undefined as Answers | undefined];
    let ids: Int32Array;
    return {
      answersFrom: async (batch, first) => {
        if (first > 0 && first < from + answers!.count) return { batch: answers!, first: first - from };
        if (first === 0) ids = this.#ids.numbersOf(batch, field);
        this.#requireRoom();
        const { records, count, shape } = batch;
        const placed = { input: puzzles.name, before, records, field };
        const found: Found[] = [];
        // With samples, the answers to a whole batch of puzzles could fill the memory.
        for (let [index, boards] = [first, 0]; index < count && boards < MAX_BATCH_RECORDS; index++) {
          const own = this.#take(ids[index]!, placed, index);
          found.push(own);
          boards += own instanceof Damage ? 1 : own.length * (boardsIn(own[0]!, 0) || 1);
        }
        if (first + found.length === count) before += count;
        [from, answers] = [first, gather(found, this.#areSampled, shape, this.#earlier !== undefined)];
        return { batch: answers, first: 0 };
      },
    };
  }

  surplus(): GridcheckError | undefined {
    let [count, first] = [0, ""];
    for (const number of this.#numbers) {
      if (number === ASKED || count++ > 0) continue;
      const { held, index } = this.#at(number);
      first = `no puzzle has ${this.#choice} ${quote(idOf(held, index))}, which the answer at ${placeOf(held, index)} has`;
    }
    const others = count > 1 ? `; ${plural(count, "answer")} have no puzzle` : "";
    return count > 0 ? new GridcheckError("damaged", first + others) : undefined;
  }
}
