// Whether text that the pattern passes over could hold a board. If so the record goes to the host, whose finder decides.
// `mayHoldBoard` in src/engine/pattern.ts is the plain twin, and explains the bounds.

let minRun: u32 = 0;
let minDigits: u32 = 0;
let boardBytes: u32 = 0;

export function setBounds(run: u32, digits: u32, board: u32): void {
  assert(run == 0 || run >= 16, "a run must not fit between two letters of one vector");
  minRun = run;
  minDigits = digits;
  boardBytes = board;
}

function lanesWithin(text: v128, first: i8, count: i8): v128 {
  return i8x16.lt_u(i8x16.sub(text, i8x16.splat(first)), i8x16.splat(count));
}

/** For text that is long enough. */
export function mayHoldBoard(at: usize, end: usize): bool {
  const isBoardLong = end - at >= boardBytes;
  let run: u32 = 0;
  let digits: u32 = 0;
  for (; at < end; at += 16) {
    const length = min<u32>(16, <u32>(end - at));
    const inside: u32 = (1 << length) - 1;
    const text = v128.load(at);
    const lower = v128.or(text, i8x16.splat(32));
    const letters = i8x16.bitmask(v128.andnot(lanesWithin(lower, 97, 26), i8x16.eq(lower, i8x16.splat(120)))) & inside;
    digits += popcnt(i8x16.bitmask(lanesWithin(text, 48, 10)) & inside);
    run += ctz(letters | ~inside);
    if (run >= minRun) return true;
    if (letters) run = clz(letters) - (32 - length);
  }
  return isBoardLong && digits >= minDigits;
}
