// What the page and its worker say to each other.
import type { Columns } from "../core/table.js";
import type { CheckOptions } from "../options/types.js";
import type { Card } from "../output/show/gallery.js";
import type { Summary } from "../run/summary.js";

export interface ChosenFile {
  /** With the folders that lead to it, if one was chosen. */
  path: string;
  /** Or why it cannot be read. */
  file: File | string;
}

export interface ChosenInput {
  name: string;
  files: ChosenFile[];
}

/** A browser lets a page read a file only as it was when it was chosen. */
export const CHANGED = "the file has been changed, moved or locked since it was chosen: choose it again";

export type Download = "findings" | "results" | "valid";

export interface Job {
  choice: ChosenInput;
  options: CheckOptions;
  /** For a new input: the options for each kind that it may be of, in the order to try them. */
  kinds?: CheckOptions[];
  /** A file is written in a pass of its own, which costs far more than the check. That must agree with the one `shown`. */
  download?: { what: Download; shown: Summary };
}

/** A table's headings, and the columns that label its rows. */
export type Headings = Pick<Columns, "names" | "labels">;

/** One view of a puzzle, as HTML. */
export interface Frame {
  figure: string;
  text: string;
}

/** What a job adds where it can, whether or not the check could be made. */
export interface Advice {
  /** The input can be read as a table with these. */
  headings?: Headings;
  /** The options that an error comes from. */
  culprits?: string[];
}

export interface Report extends Advice {
  type: "report";
  summary: Summary;
  scope: string[];
  cards: Card[];
  /** Where the input is one valid Sudoku. */
  puzzle?: { title: string; frames: Frame[] };
}

export interface Refusal extends Advice {
  type: "error";
  message: string;
}

export type Outcome = Report | Refusal | { type: "file"; file: File };

export type News = Outcome | { type: "progress"; records: number; share: number };
