// What a format reads under. It is made from a plan, and answers every question that would be a guess.
import type { Board, Codec } from "../core/codec.js";
import type { StatedRules } from "../core/constraint.js";
import { type ByRole, everyRole, type Field, isSamePath, type Path, valueOf } from "../core/fields.js";
import { samplesOf } from "../core/samples.js";
import type { Cells, Shape } from "../core/shape.js";
import type { TextBounds } from "../engine/pattern.js";
import { Finder } from "../find/finder.js";

export interface BoardField extends Field {
  codec: Codec;
  /** Takes the board out of prose, or supplies one that the record implies. A board comes back as it is. */
  extract?: (value: unknown, record: unknown, puzzle?: Board) => unknown;
}

/** The field's board in a record, as its codec gets it. `puzzle` is from another input, and the record may quote it. */
export function boardOf(record: unknown, field: BoardField, puzzle?: Board): unknown {
  const value = valueOf(record, field);
  return field.extract ? field.extract(value, record, puzzle) : value;
}

/** The same for any field, though it may have several. */
export function boardsOf(record: unknown, field: BoardField): readonly unknown[] {
  return samplesOf(boardOf(record, field));
}

/** A record as its reader found it, and any of its text that the value leaves out, such as a title. */
export interface Content {
  value: unknown;
  unread?: string;
  /** For a record of solutions, their puzzle in another input. */
  puzzle?: Board;
}

/** Where a record holds a board or a rule that is not read, and what to do about it. */
export interface Unchecked {
  field: string;
  message: string;
  /** Whether it takes `--extract` to read it. */
  isInProse?: boolean;
}

/** The name that waives comments, titles and other text between records. */
export const COMMENTS = "comments";

/** Looks at whatever the plan leaves unread. */
export interface Guard {
  /** Text within these bounds cannot hold a board. */
  readonly bounds: TextBounds;
  watches(path: Path): boolean;
  /** Whether another value in place of this one could bring a rule, so that a template must have it as it is. */
  pins(path: Path, value: string): boolean;
  /** Whether the caller named this text to be passed over. */
  waives(name: string): boolean;
  /** For records that a document lists under another key than the first ones: why they cannot be read, if they cannot. */
  objectionToList(key: string, firstKey: string): string | undefined;
  /** False where what is unread in a record could make a board, however little each part holds. */
  readonly allowsTemplates: boolean;
  inRecord(content: Content): Unchecked | undefined;
  /** For text between records. Returns where in it a board starts, and a message. */
  inText(text: string, name: string): { at: number; message: string } | undefined;
}

/** The values that the scanner has found for the picked fields of some records. */
export interface PickedValues {
  /** In its exact form. Undefined where it takes the reader to tell what that is. */
  at(record: number, field: number): unknown;
  /** As it is written, a character for each byte. */
  textAt(record: number, field: number): string;
}

/** The picked fields of the records that were just scanned. Each form takes time to make. */
export interface ScannedFields {
  values(): PickedValues;
  /** As the scanner's `hashFields` gives them. */
  hashes(): Int32Array;
}

export interface Setup {
  fields: ByRole<BoardField>;
  /** The fields that are read, and hold no board. */
  otherFields: readonly Field[];
  /** The fields whose values are wanted, so that the scanner notes where they lie. */
  picked: readonly Path[];
  /**
   * For records that have no boards: makes the cells of so many from their picked fields. It stops at one that
   * needs reading with care, and returns how many it took.
   */
  decodePicked?: (fields: ScannedFields, count: number, cells: Cells) => number;
  /** The rules that a record brings with it, if any. Absent where none can. */
  ownRules?: (record: unknown, shape: Shape) => StatedRules | undefined;
  /** Where records have a map or cages, those are the first fields that are picked. */
  scannedRules?: {
    count: number;
    /** Undefined unless each list is sound. */
    read(values: PickedValues, record: number, shape: Shape): StatedRules | undefined;
  };
  /** Whether every value is read in its exact form, as a table's must be. */
  isExact?: boolean;
  /** Whether a value in a JSON document is a record by its content. A document may have other lists beside its records. */
  showsRecord(value: unknown, mayBeStub: boolean): boolean;
  guard: Guard;
}

export interface BoardSetup extends Setup {
  finder: Finder;
}

export function fieldsRead({ fields, otherFields }: Setup): Field[] {
  return [...everyRole(fields), ...otherFields];
}

/** A field's place among the picked ones, if it is one. */
export function pickedAt({ picked }: Setup, path: Path): number | undefined {
  const at = picked.findIndex((each) => isSamePath(each, path));
  return at < 0 ? undefined : at;
}

export function listsRules(setup: Setup, path: Path): boolean {
  return (pickedAt(setup, path) ?? Infinity) < (setup.scannedRules?.count ?? 0);
}
