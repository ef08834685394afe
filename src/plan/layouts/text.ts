// Settles a text's layout from a bounded sample. The sample's length depends on the content alone, never on the chunks.
import { GridcheckError } from "../../boards/errors.js";
import { MOST_RECORD_BYTES } from "../../engine/workspace.js";
import { isOfKind, otherKind, wrongKind } from "../notation.js";
import { isBoardName } from "../roles.js";
import type { Request } from "../request.js";
import type { ByteStream } from "../../input/stream.js";
import { detectGrids } from "./grids.js";
import { detectJson } from "./json.js";
import type { Detection } from "../../formats/text/reader.js";
import { detectLines } from "./lines.js";
import { byteString, countLineEnds, isComment, linesOf, trimmed } from "../../formats/text/lines.js";
import { recordTooLong } from "../../formats/text/window.js";

const FIRST_SAMPLE_BYTES = 64 * 1024;
const MOST_SAMPLE_BYTES = MOST_RECORD_BYTES + 1024;
/** With fewer records than this in it, the sample grows. */
const ENOUGH_RECORDS = 3;
/** How long a pipe may take to fill the sample before the records that have arrived must do. */
const PATIENCE_MS = 500;

/** Read as plain text, its keys would pass for cells. */
const KEY_A_CELL = /\{(?:\s*"\w*":[^,{}]{1,40},){0,4}(?:\s*"[a-z_]*\d+":\s*[^,{}[\]]{1,8},){8}/i;

function detectIn(text: string, ended: boolean, request: Request): Detection | undefined {
  const { layout } = request;
  if (layout)
    return { lines: detectLines, grids: detectGrids, json: detectJson }[layout as "lines"](text, ended, request);
  const json = detectJson(text, ended, request);
  if (json) return json;
  if (KEY_A_CELL.test(text.slice(0, 4096))) {
    throw new GridcheckError(
      "unsupported",
      "JSON with a key for each cell is not read: make each board a list or a string",
    );
  }
  const lines = detectLines(text, ended, request);
  if (lines && lines.explained > 0.7) return lines;
  const grids = detectGrids(text, ended, request);
  // A line that could be a whole board or a row of a larger one is a whole board, so lines win when it is close.
  return grids && grids.explained * 0.6 > (lines?.explained ?? 0) ? grids : lines;
}

/** Boards of another size than the one given are still records: each is reported as the wrong length. */
function detect(text: string, ended: boolean, request: Request): Detection | undefined {
  return detectIn(text, ended, request) ?? (request.shape && detectIn(text, ended, { ...request, shape: undefined }));
}

function isBinary(text: string): boolean {
  const head = text.slice(0, 1024);
  // oxlint-disable-next-line no-control-regex
  return (head.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0) > head.length / 20;
}

function whyNoBoards(text: string, ended: boolean, request: Request): GridcheckError {
  if (isBinary(text)) {
    const isWide = /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}/.test(text);
    return new GridcheckError(
      "no-boards",
      isWide
        ? "this looks like UTF-16 without a byte-order mark: convert it to UTF-8"
        : "this is a binary file, not text",
    );
  }
  const lines = Array.from(linesOf(text, ended), (line) => trimmed(text, line).value);
  if (!ended && lines.length < MOST_SAMPLE_BYTES / 1e6)
    return new GridcheckError("past-limit", `line ${lines.length + 1}: ${recordTooLong().message}`);
  if (lines.every((line) => line === "")) return new GridcheckError("no-boards", "the input is empty");
  if (lines.every((line) => line === "" || isComment(line)))
    return new GridcheckError("no-boards", "no records: there are only comments");
  const other = otherKind(request);
  const found = detectIn(text, ended, other);
  if (found && isOfKind(found, other)) return wrongKind(other.kind);
  const boards = request.kind === "tour" ? "knight's tour" : "Sudoku";
  const where = `${request.layout ? ` as ${request.layout}` : ""}${ended ? "" : " in the first 16 MiB"}`;
  // An archive passes over files that hold no boards, but must not pass over one that was meant to.
  const isMeantAsData = /[\d.]{41}|(?:\b\d\d?[ ,;]+){24}/.test(text) || lines[0]!.split(/[,;\t]/).some(isBoardName);
  return new GridcheckError(
    isMeantAsData ? "unsupported" : "no-boards",
    `no records: found nothing that reads like a ${boards}${where}`,
  );
}

export async function detectText(
  stream: ByteStream,
  request: Request,
): Promise<{ detection: Detection; text: string }> {
  const patience = request.layout && request.shape ? 0 : PATIENCE_MS;
  for (let length = FIRST_SAMPLE_BYTES; ;) {
    const { bytes, ended } = await stream.peek(length, patience);
    const text = byteString(bytes);
    const isStalled = !ended && bytes.length < length;
    const isLast = ended || bytes.length === MOST_SAMPLE_BYTES;
    let detection: Detection | undefined;
    try {
      detection = detect(text, ended, request);
    } catch (error) {
      // A field that was asked for may come later in a long first record.
      const isCut = !isLast && !isStalled && countLineEnds(text) === 0;
      if (!isCut || !(error instanceof GridcheckError)) throw error;
    }
    if (detection && (isLast || detection.records >= (isStalled ? 1 : ENOUGH_RECORDS))) return { detection, text };
    if (isLast || (!detection && !isStalled && isBinary(text))) throw whyNoBoards(text, ended, request);
    if (isStalled) await stream.peek(bytes.length + 1);
    else length = Math.min(length * 16, MOST_SAMPLE_BYTES);
  }
}
