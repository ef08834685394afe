// The guard, for a file of a folder or an archive that is passed over.
import { GridcheckError, messageOf } from "../core/errors.js";
import type { Shape } from "../core/shape.js";
import { type ArrayFile, boardAreas, product, SAMPLE_ITEMS } from "../detect/arrays.js";
import type { Request } from "../detect/request.js";
import { couldBeCells } from "../find/classes.js";
import { Finder } from "../find/finder.js";
import { searchText } from "../find/search.js";
import { byteString } from "../io/bytes.js";
import type { Member } from "../io/containers.js";
import type { ByteStream } from "../io/stream.js";
import { asFlags } from "../options/mentions.js";
import { isColumnLayout } from "../read/column-file.js";
import { peekNpyHeader } from "../read/npy/header.js";
import { bytesAString, legibleIn, numbersIn, numberType, stringsIn } from "../read/npy/items.js";
import { UnreadText } from "../read/text/unread.js";

const PIECE_BYTES = 256 * 1024;

/** Lets timers and signals through, and throws if the run was aborted. */
export type Pause = () => Promise<void>;

/** What is known of the files beside one. */
export interface Neighbours extends Pick<ArrayFile, "recordCounts"> {
  /** Of their boards. */
  shape: Shape;
}

/** In characters. */
const LONGEST_RATING = 2;

/** The rest of the stream. Each piece but the last is a whole number of items, unless those are longer than a piece. */
async function* piecesOf(stream: ByteStream, pause: Pause, itemBytes = 1): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(PIECE_BYTES - (itemBytes < PIECE_BYTES ? PIECE_BYTES % itemBytes : 0));
  for (let length = 1; length > 0; await pause()) {
    let filled = 0;
    while (filled < buffer.length && (length = await stream.read(buffer.subarray(filled))) > 0) filled += length;
    yield buffer.subarray(0, filled);
  }
}

/** Corruption can make data look like something else, and only the checksum at the end will tell. */
export async function readToChecksum(stream: ByteStream, pause: Pause): Promise<void> {
  for await (const _ of piecesOf(stream, pause));
}

async function guardText(
  pieces: AsyncIterable<Uint8Array>,
  textOf: (bytes: Uint8Array) => string,
  finder: Finder,
  message: string,
): Promise<void> {
  const unread = new UnreadText({
    inText(text) {
      const [find] = searchText(text, finder);
      return find && { at: find.at, message };
    },
  });
  for await (const piece of pieces) unread.add(textOf(piece), "", 1);
  unread.settle();
}

async function guardArray(
  { stream, entry }: Member,
  finder: Finder,
  neighbours: Neighbours,
  pause: Pause,
): Promise<void> {
  const { description, dimensions, length } = await peekNpyHeader(stream);
  const type = numberType(description);
  const itemBytes = type?.bytes ?? bytesAString(description);
  const pieces = piecesOf(stream, pause, itemBytes);
  const waiver = `${asFlags({ ignore: entry })} passes over it`;
  stream.skip(length);
  if (type) {
    const isBoardShaped = dimensions.length > 1 && boardAreas(dimensions, finder.clues.shape).length > 0;
    // What began as a mask, or as fractions, must go on so.
    let isWatched = isBoardShaped && !description.endsWith("b1") ? undefined : false;
    for await (const piece of pieces) {
      isWatched ??= !couldBeCells(numbersIn(piece.subarray(0, SAMPLE_ITEMS * type.bytes), type));
      if (isWatched && couldBeCells(numbersIn(piece, type)))
        throw new GridcheckError("ambiguous", `this array begins with no boards, but could hold some later: ${waiver}`);
    }
  } else {
    // Dates, durations and complex numbers hide nothing.
    const isOpaque = /^(?:\|[OV]|structured)/.test(description);
    const message = `this array holds a board, but its type is ${description}, and cells must be numbers: ${waiver}`;
    // One number for each record, such as a rating, is not a board's cell.
    const isNote = dimensions.length === 1 && (await neighbours.recordCounts()).includes(dimensions[0]!);
    const asLine = (item: string): string => (isNote && item.length <= LONGEST_RATING ? "" : `${item}\n`);
    const textOf = (bytes: Uint8Array): string =>
      itemBytes ? stringsIn(bytes, itemBytes).map(asLine).join("") : isOpaque ? legibleIn(bytes) : "";
    await guardText(pieces, textOf, finder, message).catch((error: unknown) => {
      // An array has no lines to name.
      throw messageOf(error).endsWith(message) ? new GridcheckError("ambiguous", message) : error;
    });
  }
  if (itemBytes && stream.position !== length + product(dimensions) * itemBytes)
    throw new GridcheckError("damaged", `the data is not as long as an array of shape (${dimensions.join(", ")})`);
}

/** Throws if the file holds a board. */
export async function guardSkipped(
  member: Member,
  request: Request,
  neighbours: Neighbours,
  pause: Pause,
): Promise<void> {
  const { stream, type, entry } = member;
  const finder = new Finder(request.kind, { ...request.plan?.notation, ...request, shape: neighbours.shape });
  if (type === "npy") return guardArray(member, finder, neighbours, pause);
  if (isColumnLayout(type)) return readToChecksum(stream, pause);
  const message = `this file is not read as records, but holds a board: ${asFlags({ ignore: entry })} passes over it`;
  return guardText(piecesOf(stream, pause), byteString, finder, message);
}
