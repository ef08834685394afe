// Unpacking an input, or one file of a folder, as a request needs it.
import { GridcheckError } from "../core/errors.js";
import { isThumbnails } from "../detect/paperwork.js";
import { type AnyRequest, isForBoards, usesValues } from "../detect/request.js";
import { type Member, Unpacker, type Wrapping } from "../io/containers.js";
import type { Entry, Folder, Platform } from "../io/source.js";
import type { AnswerInput } from "./answers/pairing.js";
import type { BoardFile } from "./board-file.js";
import { codeOf } from "./open-file.js";
import { type Pause, readToChecksum } from "./skipped.js";

/** One file among others may fail, or hold no boards, without stopping them. `answerInputs` are arrays that go with it. */
export type Opened =
  | { file: BoardFile; answerInputs?: AnswerInput[] }
  | { name: string; error: GridcheckError }
  | { name: string; skipped: true };

export interface Tools {
  platform: Platform;
  pause: Pause;
}

/** A merged cell counts in each row and column that it spans, but is no repeat of itself. */
export function unpackerFor(request: AnyRequest, { platform }: Tools): Unpacker {
  const { key, each = [], blank, isSplit, commonFolder } = request;
  const [inRows, inColumns] = [[each].flat().includes("row"), [each].flat().includes("column")];
  const spread = (isNeeded: boolean, wouldRepeat: boolean): boolean | "refuse" =>
    isNeeded && (!wouldRepeat || "refuse");
  const sheets = { down: spread(inRows || key !== undefined, inColumns), across: spread(inColumns, inRows) };
  // A split of one input copies its bytes, whatever they mean.
  const isTextExact = ({ entry }: Wrapping): boolean =>
    usesValues(request) ||
    /\P{ASCII}/u.test(blank ?? "") ||
    (isSplit === true && (commonFolder ?? entry) !== undefined);
  return new Unpacker(platform, { sheets: isForBoards(request) ? undefined : sheets, isTextExact });
}

/** Undefined for an image or the like. */
export async function unpackEntry(
  entry: Entry,
  { containers }: Wrapping,
  unpacker: Unpacker,
  { pause }: Tools,
): Promise<Member | (Folder & Wrapping) | undefined> {
  const input = unpacker.keep(entry.open());
  try {
    return await unpacker.unpack(input, { containers, entry: entry.path });
  } catch (error) {
    if (codeOf(error) !== "no-boards" && !(codeOf(error) === "unsupported" && isThumbnails(entry.path))) throw error;
    if (containers.length > 0) await readToChecksum(input.stream, pause);
    return undefined;
  }
}
