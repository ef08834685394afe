// The text that an f-puzzles link holds, packed by lz-string.
import lzString from "lz-string";
import { Damage } from "./codec.js";

/** In characters. The largest published puzzles take a tenth of it. */
const MAX_UNPACKED = 1 << 20;

/** Packed JSON starts with N4Ig. The first is for a whole field, in which a form may have turned each plus into a space. */
const WHOLE_LINK = /^(?:\S{0,200}?(?:load=|fpuzzles\/?|fpuz)|(?=N4Ig.{16}))(N4[\w+/=%$ -]+)(?:[?&#]\S*)?$/;
export const LINK_AMID_TEXT = /(?:load=|fpuzzles\/?)(N4[\w+/=%$-]+)/;
/** It names a puzzle that only its site holds. */
export const SHORT_LINK = /^(?:https?:\/\/)?(?:www\.)?(?:f-puzzles\.com\/\?id=|sudokupad\.app\/(?!fpuz))\S+$/;
/** Another link, a run of cells, or about half a board with separators. */
const MORE_THAN_A_LINK = /N4Ig.{16}|[\d.]{16}|(?:[\d.][^\w.]{1,4}){32}/;
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const END_CODE = 2;

/**
 * How many characters lz-string would read, or undefined if they unpack past the limit. It tells neither, and a short text may
 * unpack to gigabytes. This follows its codes, and keeps only their lengths.
 */
function packedLength(packed: string): number | undefined {
  let position = 0;
  function read(bits: number): number {
    let value = 0;
    for (let bit = 0; bit < bits; bit++, position++)
      value |=
        ((Math.max(0, BASE64.indexOf(packed[Math.floor(position / 6)] ?? "A")) >> (5 - (position % 6))) & 1) << bit;
    return value;
  }
  const lengths = [0, 0, 0];
  for (let [total, last] = [0, 0]; position < 6 * packed.length; total += last) {
    const code = read(32 - Math.clz32(lengths.length - Number(last === 0)));
    if (total > MAX_UNPACKED) return undefined;
    if (code === END_CODE) return Math.ceil(position / 6);
    // The first two codes announce a new character, of one byte or two.
    if (code < END_CODE) read(8 << code);
    if (code < END_CODE) lengths.push(1);
    const length = code < END_CODE ? 1 : (lengths[code] ?? last + 1);
    if (last > 0) lengths.push(last + 1);
    last = length;
  }
  return packed.length;
}

export function packLink(json: string): string {
  return `https://f-puzzles.com/?load=${lzString.compressToBase64(json)}`;
}

/** Undefined for text that is no such link. */
export function unpackLink(text: string): string | Damage | undefined {
  const written = (WHOLE_LINK.exec(text.trim()) ?? LINK_AMID_TEXT.exec(text))?.[1];
  if (!written) return undefined;
  const packed = written
    .replace(/%(?:25)?([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replaceAll(" ", "+")
    .replaceAll("-", "/");
  const length = packedLength(packed);
  if (length === undefined)
    return new Damage("bad-record", "the link unpacks to more than the limit of 1,048,576 characters");
  // The text stands for the link alone, so whatever else it holds would go unchecked.
  if (MORE_THAN_A_LINK.test(text.replace(written, () => packed.slice(length).replaceAll("+", " "))))
    return new Damage("bad-record", "the link shares its field with a board or another link");
  return lzString.decompressFromBase64(packed) ?? "";
}
