// The places left for one digit on a classic board, as one vector: a 27-bit band in each of three lanes.
//
//   bit   0  1  2 |  3  4  5 |  6  7  8      A run of three bits is a segment: where a row meets a box.
//         9 10 11 | 12 13 14 | 15 16 17      The fourth lane stays empty.
//        18 19 20 | 21 22 23 | 24 25 26

const BAND: i32 = (1 << 27) - 1;
const EACH_ROW: i32 = 1 | (1 << 9) | (1 << 18);
const EACH_BOX: i32 = 0b001_001_001;

// V8 rebuilds a vector constant from two 64-bit halves at every use. A load is cheaper.
const MASKS: usize = memory.data(9 * 16, 16);
const enum Mask {
  Cells,
  SegmentStarts,
  FirstTwoBoxStarts,
  LastBoxStarts,
  RowStarts,
  RowEnds,
  RowsButEnds,
  FirstTwoOfBox,
  LastOfBox,
}

function define(name: Mask, bits: i32): void {
  v128.store(MASKS + name * 16, i32x4.replace_lane(i32x4.splat(bits), 3, 0));
}
define(Mask.Cells, BAND);
define(Mask.SegmentStarts, EACH_BOX * EACH_ROW);
define(Mask.FirstTwoBoxStarts, 0b000_001_001 * EACH_ROW);
define(Mask.LastBoxStarts, 0b001_000_000 * EACH_ROW);
define(Mask.RowStarts, EACH_ROW);
define(Mask.RowEnds, EACH_ROW << 8);
define(Mask.RowsButEnds, 0xff * EACH_ROW);
define(Mask.FirstTwoOfBox, 0b011 * EACH_BOX);
define(Mask.LastOfBox, 0b100 * EACH_BOX);

function mask(name: Mask): v128 {
  return v128.load(MASKS + name * 16);
}

export function allCells(): v128 {
  return mask(Mask.Cells);
}

/** Widens a mark on a row's last bit to the whole row. */
function wholeRows(ends: v128): v128 {
  return i32x4.sub(i32x4.add(ends, ends), i32x4.shr_u(ends, 8));
}

/** Every cell of the rows that hold one of `cells`. Adding 255 carries any of a row's first eight bits into its last. */
export function rowsHolding(cells: v128): v128 {
  const butEnds = mask(Mask.RowsButEnds);
  return wholeRows(v128.and(v128.or(i32x4.add(v128.and(cells, butEnds), butEnds), cells), mask(Mask.RowEnds)));
}

/** The places that are alone in their row. No row may be empty, or its borrow would reach the next. */
export function aloneInRow(places: v128): v128 {
  const butLowest = v128.and(places, i32x4.sub(places, mask(Mask.RowStarts)));
  const crowded = v128.and(i32x4.add(i32x4.shr_u(butLowest, 1), mask(Mask.RowsButEnds)), mask(Mask.RowEnds));
  return v128.andnot(places, wholeRows(crowded));
}

function fromNextBox(segments: v128): v128 {
  return v128.or(
    v128.and(i32x4.shr_u(segments, 3), mask(Mask.FirstTwoBoxStarts)),
    v128.and(i32x4.shl(segments, 6), mask(Mask.LastBoxStarts)),
  );
}

/**
 * In a band a digit takes one segment in each row and each box: a 3x3 permutation. A segment stays only if the other
 * two rows and boxes still allow one of their two pairings. A band with no permutation left comes back empty.
 */
export function fitBands(places: v128): v128 {
  const any = v128.or(places, v128.or(i32x4.shr_u(places, 1), i32x4.shr_u(places, 2)));
  const segments = v128.and(any, mask(Mask.SegmentStarts));
  const nextRow = v128.or(i32x4.shr_u(segments, 9), i32x4.shl(segments, 18));
  const lastRow = v128.or(i32x4.shr_u(segments, 18), i32x4.shl(segments, 9));
  const paired = v128.or(v128.and(nextRow, fromNextBox(lastRow)), v128.and(lastRow, fromNextBox(nextRow)));
  const possible = fromNextBox(paired);
  return v128.and(places, i32x4.sub(i32x4.shl(possible, 3), possible));
}

function fromNextColumn(columns: v128): v128 {
  return v128.or(
    v128.and(i32x4.shr_u(columns, 1), mask(Mask.FirstTwoOfBox)),
    v128.and(i32x4.shl(columns, 2), mask(Mask.LastOfBox)),
  );
}

function fromNextBand(bands: v128): v128 {
  return v128.shuffle<u32>(bands, bands, 1, 2, 0, 3);
}

function fromLastBand(bands: v128): v128 {
  return v128.shuffle<u32>(bands, bands, 2, 0, 1, 3);
}

/** The same test down each stack, where the permutation is of bands and columns. */
export function fitStacks(places: v128): v128 {
  const columns = v128.or(places, v128.or(i32x4.shr_u(places, 9), i32x4.shr_u(places, 18)));
  const beside = fromNextColumn(columns);
  const possible = fromNextColumn(
    v128.or(
      v128.and(fromNextBand(columns), fromLastBand(beside)),
      v128.and(fromLastBand(columns), fromNextBand(beside)),
    ),
  );
  return v128.and(places, v128.or(possible, v128.or(i32x4.shl(possible, 9), i32x4.shl(possible, 18))));
}
