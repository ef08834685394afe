// What the page and its worker say to each other.
import type { CheckOptions } from "../options/types.js";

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

export interface Order {
  choice: Choice;
  options: CheckOptions;
  /** Findings are written out in a pass of their own, since explaining each costs far more than checking it. */
  wants: "report" | "findings";
}

export type News =
  | { type: "progress"; records: number; share: number }
  | { type: "report"; html: string; status: string; hasFindings: boolean }
  | { type: "findings"; file: Blob }
  | { type: "error"; message: string };
