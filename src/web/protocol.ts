// What the page and its worker say to each other.
import type { CheckOptions } from "../options/types.js";
import type { Card } from "../output/show/gallery.js";
import type { InputSummary, Summary } from "../run/summary.js";

export interface ChosenFile {
  /** With the folders that lead to it, if one was chosen. */
  path: string;
  /** Or why it cannot be read. */
  file: File | string;
}

export interface Choice {
  name: string;
  files: ChosenFile[];
}

/** A browser lets a page read a file only as it was when it was chosen. */
export const CHANGED = "the file has been changed, moved or locked since it was chosen: choose it again";

export type Fields = InputSummary["fields"];
export type Download = "findings" | "results" | "valid";

export interface Job {
  choice: Choice;
  options: CheckOptions;
  /** Those for the other kind of board, to try if the input has none of this kind. */
  otherKind?: CheckOptions;
  /** A file is written in a pass of its own, which costs far more than the check. That must agree with the one `shown`. */
  download?: { what: Download; shown: Summary };
}

export interface Report {
  type: "report";
  summary: Summary;
  cards: Card[];
}

export type Outcome =
  | Report
  | { type: "file"; file: File }
  /** With a table's columns, where it has no rule yet. */
  | { type: "error"; message: string; fields?: Fields };

export type News = Outcome | { type: "progress"; records: number; share: number };
