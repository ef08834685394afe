// Columns of numbers as lines of text. src/engine/wasm/rows.ts lays the columns out.
import { assertInWorkspace } from "./memory";

// The words of a column: where its values lie, where the addresses of its texts do, and whether it has digits.
const VALUES: usize = 0;
const TEXTS: usize = 4;
const HAS_DIGITS: usize = 8;
const COLUMN_BYTES: usize = 16;

/** A text ends where the next starts. What is copied past its end, the next write covers. */
function putText(at: usize, address: usize): usize {
  const text = load<usize>(address);
  const length = <u32>(load<usize>(address, 4) - text);
  for (let done: u32 = 0; done < length; done += 16) v128.store(at + done, v128.load(text + done));
  return at + length;
}

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = 0x3030303030303030;

/** A digit a byte, the highest first. Each step halves every part at once, dividing by a multiplication that is exact in its range. */
function eightDigits(number: u32): u64 {
  const fours = (<u64>(number / 10_000)) | ((<u64>(number % 10_000)) << 32);
  const hundreds = ((fours * 10_486) >> 20) & 0x0000007f0000007f;
  const twos = hundreds | ((fours - 100 * hundreds) << 16);
  const tens = ((twos * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((twos - 10 * tens) << 8);
}

function putShort(at: usize, number: u32): usize {
  const digits = eightDigits(number);
  const leadingZeros = min<u64>(7, ctz(digits) >> 3);
  store<u64>(at, (digits | ZEROS) >> (8 * leadingZeros));
  return at + 8 - <usize>leadingZeros;
}

/** Up to 16 digits. */
function putNumber(at: usize, number: u64): usize {
  if (number < EIGHT_DIGITS) return putShort(at, <u32>number);
  at = putShort(at, <u32>(number / EIGHT_DIGITS));
  store<u64>(at, eightDigits(<u32>(number % EIGHT_DIGITS)) | ZEROS);
  return at + 8;
}

/** Returns the length of the text. */
export function formatRows(columns: usize, columnCount: u32, count: u32, text: usize): usize {
  const end = columns + columnCount * COLUMN_BYTES;
  let at = text;
  for (let row: u32 = 0; row < count; row++) {
    for (let column = columns; column < end; column += COLUMN_BYTES) {
      const value = <i64>load<f64>(load<u32>(column, VALUES) + 8 * row);
      const hasDigits = load<u32>(column, HAS_DIGITS) != 0;
      const choice = hasDigits ? <u32>(value >= 0) : <u32>value;
      at = putText(at, load<u32>(column, TEXTS) + 4 * choice);
      if (hasDigits && value >= 0) at = putNumber(at, <u64>value);
    }
  }
  assertInWorkspace(text, at - text);
  return at - text;
}
