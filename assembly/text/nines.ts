// Text that spells 9x9 boards in digits and dots, which is by far the commonest.
import { assertInWorkspace } from "../memory";
import { SPAN_BYTES, writeSpan } from "./spans";
import { isMiss, lineEnd } from "./tokens";

/** "0", "." and 9. They are loaded, since V8 would build a constant afresh for every record. */
export const NINE_CONSTANTS: usize = memory.data<u8>([48, 46, 9]);

/** Sixteen cells. Any character but a digit or a dot comes out past 9. */
function sixteenDigits(at: usize, zero: v128, dot: v128): v128 {
  const text = v128.load(at);
  return v128.andnot(i8x16.sub(text, zero), i8x16.eq(text, dot));
}

function stored(to: usize, cells: v128): v128 {
  v128.store(to, cells);
  return cells;
}

/** Reads 81 cells, unrolled and without a table. Returns whether all were digits or dots. */
export function readNineByNine(at: usize, to: usize, zero: v128, dot: v128, nine: v128): bool {
  let highest = stored(to, sixteenDigits(at, zero, dot));
  highest = i8x16.max_u(highest, stored(to + 16, sixteenDigits(at + 16, zero, dot)));
  highest = i8x16.max_u(highest, stored(to + 32, sixteenDigits(at + 32, zero, dot)));
  highest = i8x16.max_u(highest, stored(to + 48, sixteenDigits(at + 48, zero, dot)));
  highest = i8x16.max_u(highest, stored(to + 64, sixteenDigits(at + 64, zero, dot)));
  // Unaligned stores set the pace, so the last cell is stored alone.
  const last = sixteenDigits(at + 65, zero, dot);
  v128.store8_lane(to, last, 15, 80);
  return !v128.any_true(i8x16.sub_sat_u(i8x16.max_u(highest, last), nine));
}

/**
 * `scan` for lines that hold one board and nothing else, or two with a `separator` between them, in which case the
 * second board's cells go `second` bytes after the first's. Without the interpreter they take half the time.
 */
export function scanNines(
  text: usize,
  from: u32,
  to: u32,
  room: u32,
  cells: usize,
  spans: usize,
  line: u32,
  second: usize,
  separator: u8,
): u32 {
  assertInWorkspace(text, to);
  assertInWorkspace(cells, second + room * 81);
  assertInWorkspace(spans, room * SPAN_BYTES);
  const zero = v128.load8_splat(NINE_CONSTANTS);
  const dot = v128.load8_splat(NINE_CONSTANTS, 1);
  const nine = v128.load8_splat(NINE_CONSTANTS, 2);
  const end = text + to;
  let span = spans;
  for (const spansEnd = spans + room * SPAN_BYTES; span < spansEnd; cells += 81, span += SPAN_BYTES, line++) {
    let at = text + from;
    if (!readNineByNine(at, cells, zero, dot, nine)) break;
    if (second != 0) {
      if (load<u8>(at, 81) != separator) break;
      at += 82;
      if (!readNineByNine(at, cells + second, zero, dot, nine)) break;
    }
    at = lineEnd(at + 81, end);
    if (isMiss(at, end)) break;
    from = writeSpan(span, from, <u32>(at - text), line);
  }
  return <u32>((span - spans) / SPAN_BYTES);
}
