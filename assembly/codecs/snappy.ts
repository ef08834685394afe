// Snappy's raw format, as Parquet pages have it. Each piece starts with a tag, and is a literal or a match.
import { copyLiteral, copyMatch, require } from "./copy";

/** Past this, a literal's length lies in the bytes after its tag. */
const LONGEST_IN_TAG: u32 = 60;

// What a tag says, in a table of bytes each.
const LENGTH: usize = memory.data(256);
/** Up to the next tag. */
const PIECE_BYTES: usize = memory.data(256);
// And in tables of words. A match's distance is the bytes after its tag, masked, with high bits from the tag.
const DISTANCE_MASK: usize = memory.data(256 * 4, 4);
const HIGH_BITS: usize = memory.data(256 * 4, 4);
const IS_LITERAL: usize = memory.data(256 * 4, 4);
/** The least distance at which one vector copies the piece. A literal's distance is 0. */
const MIN_DISTANCE: usize = memory.data(256 * 4, 4);

for (let tag: u32 = 0; tag < 256; tag++) {
  const type = tag & 3;
  const length: u32 = type == 1 ? 4 + ((tag >> 2) & 7) : 1 + (tag >> 2);
  const distanceBytes: u32 = type == 3 ? 4 : type;
  store<u8>(LENGTH + tag, length);
  store<u8>(PIECE_BYTES + tag, 1 + (type == 0 ? length : distanceBytes));
  store<u32>(DISTANCE_MASK + 4 * tag, <u32>(((<u64>1) << (8 * distanceBytes)) - 1));
  store<u32>(HIGH_BITS + 4 * tag, type == 1 ? (tag >> 5) << 8 : 0);
  store<i32>(IS_LITERAL + 4 * tag, type == 0 ? -1 : 0);
  store<u32>(MIN_DISTANCE + 4 * tag, length > 16 ? u32.MAX_VALUE : type == 0 ? 0 : length);
}

/** Returns the address after the stated length. */
function requireLength(at: usize, length: u32): usize {
  let stated: u32 = 0;
  for (let shift: u32 = 0, byte: u32 = 128; byte >= 128; shift += 7) {
    require(shift < 32);
    byte = load<u8>(at++);
    stated |= (byte & 127) << shift;
  }
  require(stated == length);
  return at;
}

/** Fills the `length` bytes at `start`, or traps. */
export function decompressSnappy(at: usize, size: u32, start: usize, length: u32): void {
  const end = at + size;
  const limit = start + length;
  let to = start;
  for (at = requireLength(at, length); at < end;) {
    require(to < limit);
    const tag = <u32>load<u8>(at);
    const word = load<u32>(at, 1);
    const distance = (word & load<u32>(4 * tag, DISTANCE_MASK)) | load<u32>(4 * tag, HIGH_BITS);
    let count = <u32>load<u8>(tag, LENGTH);
    require(distance <= to - start);
    if (distance >= load<u32>(4 * tag, MIN_DISTANCE)) {
      // Boards compress to short literals and matches in no order, so a branch between the two would often be mispredicted.
      v128.store(to, v128.load(to - distance + ((at + 1 - to) & load<u32>(4 * tag, IS_LITERAL))));
      at += load<u8>(tag, PIECE_BYTES);
    } else if (tag & 3) {
      require(distance > 0 && count <= limit - to);
      copyMatch(to, distance, count);
      at += load<u8>(tag, PIECE_BYTES);
    } else {
      const lengthBytes = max(count, LONGEST_IN_TAG) - LONGEST_IN_TAG;
      if (lengthBytes > 0) count = 1 + (word & (u32.MAX_VALUE >> (32 - 8 * lengthBytes)));
      at += 1 + lengthBytes;
      require(at <= end && count - 1 < min(end - at, limit - to));
      copyLiteral(to, at, count);
      at += count;
    }
    to += count;
  }
  require(at == end && to == limit);
}
