// What follows on a classic board without a guess (see boxes.ts).
//
// A segment is the three cells where a row or a column meets a box. In a band, a digit takes one segment in each row
// and each box: a 3x3 permutation. So a segment keeps a digit only if the other two rows and boxes still allow one of
// their two pairings. The same holds down each stack. This leaves nothing to check in whole rows and columns.
import { at, FIELD, inAny, inTwo, Mask, mask, setPlace, SINGLES, whereEmpty } from "./boxes";

export const enum Outcome {
  Impossible,
  Solved,
  Open,
}

function inRow(places: usize, row: usize): v128 {
  return inAny(at(places, 3 * row), at(places, 3 * row + 1), at(places, 3 * row + 2));
}

function inColumn(places: usize, column: usize): v128 {
  return inAny(at(places, column), at(places, column + 3), at(places, column + 6));
}

function inBox(places: usize): v128 {
  return inAny(inRow(places, 0), inRow(places, 1), inRow(places, 2));
}

/** The digits of three places, `step` apart, that the segments which cross them allow. */
function allowed(grid: usize, place: usize, step: usize, first: v128, second: v128, third: v128): v128 {
  return inAny(
    v128.and(at(grid, place), first),
    v128.and(at(grid, place + step), second),
    v128.and(at(grid, place + 2 * step), third),
  );
}

/** It leaves stray bits above the last field. */
function fromNextStack(segments: v128): v128 {
  return v128.or(i32x4.shr_u(segments, FIELD), i32x4.shl(segments, 2 * FIELD));
}

function fromNextBand(segments: v128): v128 {
  return v128.shuffle<u32>(segments, segments, 1, 2, 0, 3);
}

function fitRow(row: v128, other: v128, last: v128): v128 {
  const paired = v128.or(v128.and(other, fromNextStack(last)), v128.and(last, fromNextStack(other)));
  return v128.and(row, fromNextStack(paired));
}

function fitColumn(column: v128, other: v128, last: v128): v128 {
  const paired = v128.or(v128.and(other, fromNextBand(last)), v128.and(last, fromNextBand(other)));
  return v128.and(column, fromNextBand(paired));
}

function without(digits: v128, some: v128, more: v128): v128 {
  return v128.andnot(digits, v128.or(some, more));
}

/** Keeps what both segments of a place allow. A digit that is not `spread` over its box takes the cell. */
function narrow(grid: usize, place: usize, row: v128, column: v128, spread: v128): v128 {
  const digits = v128.and(at(grid, place), v128.and(row, column));
  const cornered = v128.andnot(digits, spread);
  // Of two such digits the higher loses its last place, which the next round finds.
  const lowest = v128.and(cornered, i32x4.sub(mask(Mask.Guards), cornered));
  return setPlace(grid, place, v128.or(v128.and(digits, whereEmpty(cornered)), lowest));
}

function narrowRow(grid: usize, place: usize, row: v128, left: v128, centre: v128, right: v128, spread: v128): v128 {
  return inAny(
    narrow(grid, place, row, left, spread),
    narrow(grid, place + 1, row, centre, spread),
    narrow(grid, place + 2, row, right, spread),
  );
}

function fillsEveryBox(digits: v128): bool {
  return !v128.any_true(v128.xor(digits, mask(Mask.Digits)));
}

/** Applies the rules until they teach nothing more. */
export function deduce(grid: usize): Outcome {
  const singles = grid + SINGLES;
  let news: v128;
  do {
    // A single clears its box by leaving the other segments, so two of one digit clear each other.
    const topSingles = inRow(singles, 0);
    const middleSingles = inRow(singles, 1);
    const bottomSingles = inRow(singles, 2);
    let row0 = without(inRow(grid, 0), middleSingles, bottomSingles);
    let row1 = without(inRow(grid, 1), topSingles, bottomSingles);
    let row2 = without(inRow(grid, 2), topSingles, middleSingles);
    let top = fitRow(row0, row1, row2);
    let middle = fitRow(row1, row0, row2);
    let bottom = fitRow(row2, row0, row1);

    const leftSingles = inColumn(singles, 0);
    const centreSingles = inColumn(singles, 1);
    const rightSingles = inColumn(singles, 2);
    const column0 = without(allowed(grid, 0, 3, top, middle, bottom), centreSingles, rightSingles);
    const column1 = without(allowed(grid, 1, 3, top, middle, bottom), leftSingles, rightSingles);
    const column2 = without(allowed(grid, 2, 3, top, middle, bottom), leftSingles, centreSingles);
    const left = fitColumn(column0, column1, column2);
    const centre = fitColumn(column1, column0, column2);
    const right = fitColumn(column2, column0, column1);

    // Segments cost far less than cells, so the rows get a second turn before the cells get theirs.
    row0 = v128.and(top, allowed(grid, 0, 1, left, centre, right));
    row1 = v128.and(middle, allowed(grid, 3, 1, left, centre, right));
    row2 = v128.and(bottom, allowed(grid, 6, 1, left, centre, right));
    top = fitRow(row0, row1, row2);
    middle = fitRow(row1, row0, row2);
    bottom = fitRow(row2, row0, row1);
    if (!fillsEveryBox(inAny(top, middle, bottom))) return Outcome.Impossible;
    const placed = inAny(topSingles, middleSingles, bottomSingles);
    if (fillsEveryBox(placed)) return Outcome.Solved;

    const spread = v128.or(inTwo(top, middle, bottom), inTwo(left, centre, right));
    const emptied = inAny(
      narrowRow(grid, 0, top, left, centre, right, spread),
      narrowRow(grid, 3, middle, left, centre, right, spread),
      narrowRow(grid, 6, bottom, left, centre, right, spread),
    );
    if (v128.any_true(v128.and(emptied, mask(Mask.Guards)))) return Outcome.Impossible;

    // Another round could only learn from a new single, or from what the rows lost after the columns had their turn.
    const lostLate = inAny(v128.xor(row0, top), v128.xor(row1, middle), v128.xor(row2, bottom));
    news = v128.or(v128.xor(inBox(singles), placed), lostLate);
  } while (v128.any_true(news));
  return Outcome.Open;
}
