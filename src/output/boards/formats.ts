// One row for each format of `--to`.
import { joined } from "../../core/words.js";
import { type FormatName, formatNames } from "../../options/types.js";
import { linkWriter } from "./link.js";
import { npyWriter } from "./npy.js";
import { packWriter } from "./pack.js";
import { sheetWriter } from "./sheet.js";
import { textWriter } from "./text.js";
import type { BoardOutput, BoardWriter } from "./writer.js";

interface BoardFormat {
  /** Whether it has a place for solutions, which `convert` then fills unasked. */
  hasSolutions?: boolean;
  /** Whether it has room for `--keep`. */
  hasColumns?: boolean;
  /** Whether all its boards must be of one shape. */
  isArray?: boolean;
  /** Whether it is for Sudoku that people will solve, and so holds each one's rules and finds its solution. */
  isForPlay?: boolean;
  /** Whether it has no use for a puzzle without exactly one solution. */
  needsOneSolution?: boolean;
  /** The fields that `convert` copies unasked, where a record has them. */
  keeps?: readonly string[];
  open(output: BoardOutput): BoardWriter | Promise<BoardWriter>;
}

const FOR_PLAY = { isForPlay: true, hasSolutions: true };
const CREDITS = ["title", "author"];

/** For a message. */
export function formatsThat(have: "isForPlay" | "hasColumns"): string {
  return joined(
    formatNames.filter((name) => boardFormats[name][have]),
    "or",
  );
}

export const boardFormats: Record<FormatName, BoardFormat> = {
  line: { open: (output) => textWriter("line", output) },
  grid: { open: (output) => textWriter("grid", output) },
  jsonl: { open: (output) => textWriter("jsonl", output) },
  npy: { isArray: true, open: npyWriter },
  csv: { hasSolutions: true, hasColumns: true, open: async (output) => (await import("./csv.js")).csvWriter(output) },
  parquet: {
    hasSolutions: true,
    hasColumns: true,
    open: async (output) => (await import("./parquet.js")).parquetWriter(output),
  },
  npz: { hasSolutions: true, isArray: true, open: async (output) => (await import("./npz.js")).npzWriter(output) },
  pack: { ...FOR_PLAY, hasColumns: true, keeps: ["id", ...CREDITS], open: packWriter },
  link: { ...FOR_PLAY, keeps: CREDITS, open: linkWriter },
  html: { ...FOR_PLAY, needsOneSolution: true, keeps: CREDITS, open: sheetWriter },
};
