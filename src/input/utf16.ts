// UTF-16 to the readers' UTF-8 and back. A split must keep a lone surrogate, which TextDecoder and TextEncoder replace,
// so each one travels as the three bytes that its number would have in UTF-8.
import { byteString, readable, stringBytes } from "./bytes.js";
import { concat } from "./stream.js";

export type Encoding = "utf-16le" | "utf-16be";

function toUtf8(bytes: Uint8Array, encoding: Encoding, isLast: boolean): { utf8: Uint8Array; rest: Uint8Array } {
  const units = new DataView(bytes.buffer, bytes.byteOffset);
  const unitAt = (at: number): number =>
    at + 1 < bytes.length ? units.getUint16(at, encoding === "utf-16le") : 0xfffd;
  const utf8 = new Uint8Array(2 * bytes.length + 3);
  let [at, length] = [0, 0];
  for (; at + Number(!isLast) < bytes.length; at += 2) {
    let code = unitAt(at);
    if (code >> 10 === 0x36 && at + 3 >= bytes.length && !isLast) break;
    if (code >> 10 === 0x36 && unitAt(at + 2) >> 10 === 0x37)
      code = 0x10000 + ((code & 0x3ff) << 10) + (unitAt((at += 2)) & 0x3ff);
    const trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    utf8[length++] = trailing === 0 ? code : (0xff80 >> trailing) | (code >> (6 * trailing));
    for (let left = trailing - 1; left >= 0; left--) utf8[length++] = 0x80 | ((code >> (6 * left)) & 0x3f);
  }
  return { utf8: utf8.subarray(0, length), rest: bytes.subarray(at) };
}

export async function* fromUtf16(chunks: AsyncIterable<Uint8Array>, encoding: Encoding): AsyncGenerator<Uint8Array> {
  let rest: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    const done = toUtf8(concat([rest, chunk]), encoding, false);
    rest = done.rest;
    yield done.utf8;
  }
  yield toUtf8(rest, encoding, true).utf8;
}

export function toUtf16(utf8: Uint8Array, encoding: Encoding): Uint8Array {
  const surrogate = (bytes: Uint8Array): string =>
    String.fromCharCode(0xd000 | ((bytes[1]! & 0x3f) << 6) | (bytes[2]! & 0x3f));
  const parts = byteString(utf8).split(/(\xed[\xa0-\xbf][\x80-\xbf])/);
  const text = parts.map((part, at) => (at % 2 ? surrogate(stringBytes(part)) : readable(part))).join("");
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let at = 0; at < text.length; at++) units.setUint16(2 * at, text.charCodeAt(at), encoding === "utf-16le");
  return new Uint8Array(units.buffer);
}
