// What to tell the user when no layout finds a board in a text.
import { Damage } from "../core/codec.js";
import { GridcheckError } from "../core/errors.js";
import { fPuzzleIn } from "../core/f-puzzles.js";
import { isBoardName } from "../core/field-names.js";
import { SHORT_LINK } from "../core/links.js";
import { isComment, linesOf, trimmed } from "../io/lines.js";
import { puzzleOf } from "../puzzles/index.js";
import { recordTooLong } from "../read/text/window.js";
import type { AnyRequest } from "./request.js";

const HEAD_BYTES = 1024;
/** Text has next to no control characters. Random bytes have twice this share. */
const MAX_CONTROL_SHARE = 0.05;

/** The keys of a JSON record whose values are missing. */
const EMPTY_KEYS = /(?<=")\w+(?=": ?(?:null|""))/g;

/** A character a cell, with nothing but digits and spaces. */
const BARE_ROWS = /^(?:[ 1-9]{0,9}\r?\n){8}/;

const NAMES_PUZZLE = new Damage("bad-record", "a short link holds no puzzle: export the long one, with ?load= in it");

export function isBinary(text: string): boolean {
  const head = text.slice(0, HEAD_BYTES);
  // oxlint-disable-next-line no-control-regex
  return (head.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0) > head.length * MAX_CONTROL_SHARE;
}

export function whyNoBoards(text: string, ended: boolean, { kind, layout }: AnyRequest): GridcheckError {
  if (isBinary(text)) {
    const isWide = /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}/.test(text);
    const reason = isWide
      ? "this looks like UTF-16 without a byte-order mark: convert it to UTF-8"
      : "this is a binary file, not text";
    return new GridcheckError("no-boards", reason);
  }
  let [lines, read, hasComments, first] = [0, 0, false, ""];
  for (const line of linesOf(text, ended)) {
    const content = trimmed(text, line).value;
    [lines, read] = [lines + 1, line.next];
    if (isComment(content)) hasComments = true;
    else first ||= content;
    if (first !== "" && read >= text.length / 2) break;
  }
  if (!ended && read < text.length / 2)
    return new GridcheckError("past-limit", `line ${lines + 1}: ${recordTooLong().message}`);
  if (first === "")
    return new GridcheckError("no-boards", hasComments ? "no records: there are only comments" : "the input is empty");
  const link = SHORT_LINK.test(first) ? NAMES_PUZZLE : fPuzzleIn(first);
  if (link instanceof Damage) return new GridcheckError("no-boards", `no records: ${link.message}`);
  const where = `${layout ? ` as ${layout}` : ""}${ended ? "" : " in the first 16 MiB"}`;
  const hint = kind.name === "sudoku" && BARE_ROWS.test(text) ? ": if spaces are blanks, give --blank ' '" : "";
  const head = first.slice(0, HEAD_BYTES);
  // An archive passes over files that hold no boards, but must not pass over one that was meant to.
  const isMeantAsData = [...head.split(/[,;\t]/), ...(head.match(EMPTY_KEYS) ?? [])].some(isBoardName);
  return new GridcheckError(
    isMeantAsData ? "unsupported" : "no-boards",
    `no records: found nothing that reads like a ${puzzleOf(kind.name)?.noun ?? "table"}${where}${hint}`,
  );
}
