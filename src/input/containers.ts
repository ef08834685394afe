// From an input to the plain files in it, through any containers and encodings.
import { asGridcheckError, GridcheckError } from "../boards/errors.js";
import { typeOf, WORKBOOK } from "./signatures.js";
import type { Input, Platform } from "./source.js";
import { ChunkStream, type Seekable } from "./stream.js";
import { type Encoding, fromUtf16 } from "./utf16.js";

export interface Member extends Input {
  type: "text" | "npy" | "parquet";
  /** What it was unpacked from, outermost first. */
  containers: readonly string[];
  /** Its name in the archive that holds it, if one does. */
  entry?: string;
  /** Text in this encoding comes as UTF-8. */
  encoding?: Encoding;
  /** The rest of it as a file. A pipe has to be kept somewhere first. */
  seekable(): Promise<{ file: Seekable; start: number }>;
}

/** A file of an archive may fail without stopping the others. */
export type Found = Member | { name: string; entry: string; error: GridcheckError };

type Wrapping = Pick<Member, "containers" | "entry">;

/** An archive can be made to contain itself. */
const MOST_CONTAINERS = 4;

async function* labelErrors(chunks: AsyncIterable<Uint8Array>, container: string): AsyncGenerator<Uint8Array> {
  try {
    yield* chunks;
  } catch (error) {
    throw asGridcheckError(error, "damaged", `the ${container} data is truncated or corrupt`);
  }
}

/** Corruption can make data look like something else, and only the checksum at the end will tell. */
async function verified(error: GridcheckError, stream: ChunkStream): Promise<GridcheckError> {
  try {
    if (error.code === "no-boards") for await (const _ of stream.chunks());
    return error;
  } catch (damage) {
    return asGridcheckError(damage, "damaged", "cannot read");
  }
}

async function* unzip(
  name: string,
  archive: Seekable,
  platform: Platform,
  containers: readonly string[],
): AsyncGenerator<Found> {
  for await (const { name: entry, chunks } of platform.unzip(archive)) {
    if (entry === "xl/workbook.xml") throw new GridcheckError("unsupported", WORKBOOK);
    const input = { name: `${name}/${entry}`, stream: new ChunkStream(labelErrors(chunks, "zip")) };
    try {
      yield* membersOf(input, platform, { containers, entry });
    } catch (error) {
      if (!(error instanceof GridcheckError)) throw error;
      yield { name: input.name, entry, error: await verified(error, input.stream) };
    } finally {
      input.stream.close();
    }
  }
}

/** Each file must be read, or left, before the next is asked for. */
export async function* membersOf(
  input: Input,
  platform: Platform,
  wrapping: Wrapping = { containers: [] },
): AsyncGenerator<Found> {
  const { name, stream } = input;
  const type = await typeOf(stream);
  const temporary: { close(): void }[] = [];
  const keep = <Each extends { close(): void }>(each: Each): Each => (temporary.push(each), each);
  const seekable: Member["seekable"] = async () =>
    input.file
      ? { file: input.file, start: stream.position }
      : { file: keep(await platform.spool(stream.chunks())), start: 0 };
  try {
    if (type === "gzip" || type === "zip") {
      const containers = [...wrapping.containers, type];
      if (containers.length > MOST_CONTAINERS)
        throw new GridcheckError("past-limit", `containers are nested more than ${MOST_CONTAINERS} deep`);
      if (type === "zip") return yield* unzip(name, (await seekable()).file, platform, containers);
      const unpacked = keep(new ChunkStream(labelErrors(platform.gunzip(stream.chunks()), type)));
      yield* membersOf({ name, stream: unpacked }, platform, { ...wrapping, containers });
    } else if (type === "utf-16le" || type === "utf-16be") {
      const utf8 = keep(new ChunkStream(fromUtf16(stream.chunks(), type)));
      yield { name, stream: utf8, type: "text", ...wrapping, encoding: type, seekable };
    } else {
      yield { ...input, type, ...wrapping, seekable };
    }
  } finally {
    for (const each of temporary) each.close();
  }
}
