// From a source to the files of boards in it, through any containers.
import { asGridcheckError, GridcheckError } from "../boards/errors.js";
import { openNpy } from "../formats/npy/reader.js";
import type { BoardFile } from "../run/board-file.js";
import type { Input, Platform } from "./source.js";
import type { Request } from "../plan/request.js";
import { type FileType, sniff } from "./signatures.js";
import { ChunkStream, type Seekable } from "./stream.js";
import { openText } from "../run/open-text.js";

/** What was found in an input. A file of an archive may fail, or hold no boards, without stopping the others. */
export type Opened = { file: BoardFile } | { name: string; error: GridcheckError } | { name: string; skipped: true };

/** An archive can be made to contain itself. */
const MOST_CONTAINERS = 4;

/** What archives hold besides data, even if it quotes a board. */
const PAPERWORK = /(?:^|\/)(?:__MACOSX\/|\.(?!\.?\/)|(?:readme|licen[cs]e)(?:\.\w+)?$)/i;

async function* labelErrors(chunks: AsyncIterable<Uint8Array>, container: string): AsyncGenerator<Uint8Array> {
  try {
    yield* chunks;
  } catch (error) {
    throw asGridcheckError(error, "damaged", `the ${container} data is truncated or corrupt`);
  }
}

async function* openEntry(
  entry: Input,
  request: Request,
  platform: Platform,
  containers: readonly string[],
): AsyncGenerator<Opened> {
  try {
    try {
      yield* open(entry, request, platform, containers);
    } catch (error) {
      if (!(error instanceof GridcheckError) || error.code !== "no-boards") throw error;
      // Corruption can make data look like something else, and only the checksum at the end will tell.
      for await (const _ of entry.stream.chunks());
      yield { name: entry.name, skipped: true };
    }
  } catch (error) {
    if (!(error instanceof GridcheckError)) throw error;
    yield { name: entry.name, error };
  }
}

async function* openZip(
  name: string,
  archive: Seekable,
  request: Request,
  platform: Platform,
  containers: readonly string[],
): AsyncGenerator<Opened> {
  let hasData = false;
  for await (const entry of platform.unzip(archive)) {
    if (entry.name === "xl/workbook.xml")
      throw new GridcheckError("unsupported", "this is an Excel workbook, not text: save it as CSV");
    const stream = new ChunkStream(labelErrors(entry.chunks, "zip"));
    const input = { name: `${name}/${entry.name}`, stream };
    try {
      const found = PAPERWORK.test(entry.name)
        ? [{ name: input.name, skipped: true } as const]
        : openEntry(input, request, platform, containers);
      for await (const opened of found) {
        hasData ||= !("skipped" in opened);
        yield opened;
      }
    } finally {
      stream.close();
    }
  }
  if (!hasData)
    throw new GridcheckError("no-boards", "no records: no file in the zip archive holds boards of this kind");
}

function requireLayout(type: FileType, { layout }: Request): void {
  const isBinary = (name: string): boolean => name === "npy" || name === "parquet";
  if (layout === undefined || layout === type || !(isBinary(layout) || isBinary(type))) return;
  throw new GridcheckError(
    "unsupported",
    `the layout was given as ${layout}, but this is ${isBinary(type) ? type : "text"}`,
  );
}

async function* open(
  input: Input,
  request: Request,
  platform: Platform,
  containers: readonly string[],
): AsyncGenerator<Opened> {
  const { name, stream } = input;
  const type = await sniff(stream);
  const temporary: { close(): void }[] = [];
  /** The rest of the input as a file. A pipe has to be kept somewhere first. */
  const seekable = async (): Promise<{ file: Seekable; start: number }> => {
    if (input.file) return { file: input.file, start: stream.position };
    const file = await platform.spool(stream.chunks());
    temporary.push(file);
    return { file, start: 0 };
  };
  try {
    if (type === "gzip" || type === "zip") {
      if (containers.length === MOST_CONTAINERS)
        throw new GridcheckError("past-limit", `containers are nested more than ${MOST_CONTAINERS} deep`);
      if (type === "zip")
        return yield* openZip(name, (await seekable()).file, request, platform, [...containers, type]);
      const unpacked = new ChunkStream(labelErrors(platform.gunzip(stream.chunks()), type));
      temporary.push(unpacked);
      return yield* open({ name, stream: unpacked }, request, platform, [...containers, type]);
    }
    requireLayout(type, request);
    let file: BoardFile;
    if (type === "npy") file = await openNpy(input, request, seekable);
    else if (type === "parquet")
      file = await (await import("../formats/parquet/reader.js")).openParquet(name, (await seekable()).file, request);
    else file = await openText(input, request, type === "text" ? undefined : type);
    yield { file: { ...file, description: [...containers, ...file.description] } };
  } finally {
    for (const each of temporary) each.close();
  }
}

/** Each file must be read, or left, before the next is asked for. */
export function openInput(input: Input, request: Request, platform: Platform): AsyncGenerator<Opened> {
  return open(input, request, platform, []);
}
