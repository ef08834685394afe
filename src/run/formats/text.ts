// Text, in any layout.
import { pickedPaths } from "../../detect/chosen.js";
import type { TextPlan } from "../../detect/plan.js";
import { type AnyRequest, isForBoards } from "../../detect/request.js";
import { planText } from "../../detect/sample.js";
import { byteString } from "../../io/bytes.js";
import type { Member } from "../../io/containers.js";
import { BYTE_ORDER_MARK } from "../../io/lines.js";
import { ByteStream, isShared } from "../../io/stream.js";
import { batchesFrom } from "../../read/reading.js";
import { startsAtAnyLine } from "../../read/text/records.js";
import { readText } from "../../read/text/source.js";
import { planTableText } from "../../table/plan-text.js";
import type { OpenedFile, Opener } from "../board-file.js";
import { setupOf } from "../checkers.js";
import { openJsonTable } from "./json-table.js";

const TABLE_SAMPLE_BYTES = 256 * 1024;

function textFile(
  { file, decoding }: Member,
  stream: ByteStream,
  { plan: detected, hint, top, text, watch }: TextPlan,
  request: AnyRequest,
): OpenedFile {
  const picked = pickedPaths(detected, request);
  const plan = picked.length > 0 ? { ...detected, picked } : detected;
  const { format } = plan;
  const place = { ...top.place };
  stream.skip(place.offset);
  const read = async (into: Uint8Array): Promise<number> => {
    const length = await stream.read(into);
    if (decoding?.flaw) throw decoding.flaw;
    watch?.(into.subarray(0, length));
    return length;
  };
  return {
    plan,
    hint,
    description: [],
    header: { hasMark: text.startsWith(BYTE_ORDER_MARK), text: "", names: [], ...top.header },
    decoding,
    place,
    batches: (engine, maxRecords) => batchesFrom({ read }, readText(format, setupOf(plan), engine, place, maxRecords)),
    divisible: isShared(file) && startsAtAnyLine(format) ? { file, format } : undefined,
  };
}

export const openText: Opener = async (member, request) => {
  if (!isForBoards(request)) {
    const { bytes, ended } = await member.stream.peek(TABLE_SAMPLE_BYTES);
    return textFile(member, member.stream, planTableText(byteString(bytes), ended, member.name, request), request);
  }
  const stream = await openJsonTable(member, request);
  if (!(stream instanceof ByteStream)) return stream;
  const mayHurry = stream === member.stream && member.entry === undefined && !request.waitsForSample;
  return textFile(member, stream, await planText(stream, request, mayHurry), request);
};
