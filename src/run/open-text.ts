import type { BoardFile, Encoding } from "./board-file.js";
import { inferNotation } from "../plan/notation.js";
import type { Input } from "../input/source.js";
import type { Request } from "../plan/request.js";
import { batchesFrom } from "../formats/reading.js";
import { type ByteStream, ChunkStream, isShared } from "../input/stream.js";
import { readText } from "../formats/text/batches.js";
import { detectText } from "../plan/layouts/text.js";
import type { TextLayout } from "../formats/text/reader.js";
import { BYTE_ORDER_MARK, linesOf, skipByteOrderMark, stringBytes, trimmed } from "../formats/text/lines.js";

async function* asUtf8(stream: ByteStream, encoding: Encoding): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  const encoder = new TextEncoder();
  for await (const chunk of stream.chunks()) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

export async function openText(input: Input, request: Request, encoding?: Encoding): Promise<BoardFile> {
  const stream = encoding ? new ChunkStream(asUtf8(input.stream, encoding)) : input.stream;
  const { detection, text } = await detectText(stream, request);
  const { format, fields, header = "" } = detection;
  const notation = inferNotation(detection, request);
  const layout: TextLayout = { type: "text", format, notation, fields };

  const markEnd = skipByteOrderMark(text, 0);
  const start = Math.max(detection.start, markEnd);
  const above = [...linesOf(text.slice(0, detection.start > markEnd ? start : 0), true)];
  const place = {
    offset: start,
    line: above.length + 1,
    skippedLines: above.filter((line) => trimmed(text, line).value !== "").length,
  };
  stream.skip(start);
  const startsAtAnyLine = format.type === "lines" || (format.type === "json" && !format.document);
  return {
    name: input.name,
    layout: format.type,
    description: [...(encoding ? ["UTF-16"] : []), ...detection.description],
    notation,
    fields,
    header: stringBytes((markEnd > 0 ? BYTE_ORDER_MARK : "") + header.slice(skipByteOrderMark(header, 0))),
    encoding,
    place,
    batches: (engine, mostRecords) => batchesFrom(stream, readText(layout, engine, place, mostRecords)),
    divisible: isShared(input.file) && !encoding && startsAtAnyLine ? { file: input.file, layout } : undefined,
  };
}
