// The text readers work on strings with one character a byte, so that an index is an offset.

export function byteString(bytes: Uint8Array): string {
  // Node has a far quicker way. A TextDecoder's "latin1" is Windows-1252.
  const native = globalThis.Buffer as typeof Buffer | undefined;
  if (native) return native.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[]);
  }
  return text;
}

export function stringBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [bits, at] = [0, 0];
  for (const last = bytes.length - 8; at <= last; at += 8)
    bits |= view.getInt32(at, true) | view.getInt32(at + 4, true);
  for (; at < bytes.length; at++) bits |= bytes[at]!;
  return (bits & 0x80808080) === 0;
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** The text itself, from its UTF-8. */
export function readable(text: string): string {
  return /[\x80-\xff]/.test(text) ? utf8.decode(stringBytes(text)) : text;
}

/** The reverse of `readable`. */
export function asUtf8(text: string): string {
  return /[^\0-\x7f]/.test(text) ? byteString(new TextEncoder().encode(text)) : text;
}
