// Counts the solutions of a classic 9x9 board, one vector of places a digit (see bands.ts).
import { allCells, aloneInRow, fitBands, fitStacks, rowsHolding } from "./bands";
import { addSolution, isOver, spendGuess } from "./tally";

// A frame is the state at one depth of the search: three arrays of a vector a digit.
const DIGITS: usize = 9 * 16;
/** The digit's places. */
const PLACES: usize = 0;
/** Its places when the rules were last applied to it. While the two agree there is nothing to learn. */
const FITTED: usize = DIGITS;
/** The cells it has won. */
const OWNED: usize = 2 * DIGITS;
const FRAME: usize = 3 * DIGITS;
const FRAMES: usize = memory.data(<i32>FRAME * 82, 16);

/** For each of a vector's first 96 bits: that cell alone, then its twenty peers. */
const CELLS: usize = memory.data(96 * 32, 16);
for (let cell = 0; cell < 81; cell++) {
  const entry = CELLS + bitOf(cell) * 32;
  for (let other = 0; other < 81; other++) {
    const sameBox = cell / 27 == other / 27 && (cell % 9) / 3 == (other % 9) / 3;
    if (!sameBox && cell / 9 != other / 9 && cell % 9 != other % 9) continue;
    const band = entry + (other == cell ? 0 : 16) + (other / 27) * 4;
    store<i32>(band, load<i32>(band) | (1 << (other % 27)));
  }
}

function bitOf(cell: i32): i32 {
  return (cell / 27) * 32 + (cell % 27);
}

function countCells(cells: v128): i32 {
  return <i32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
}

/** Scores each of `cells` by how much either of its digits would settle, and returns the best one's entry in CELLS. */
function bestGuess(frame: usize, cells: v128, pairs: v128, open: v128): usize {
  let best = 0;
  for (let half = 0; half < 2; half++) {
    let bits = half == 0 ? i64x2.extract_lane(cells, 0) : i64x2.extract_lane(cells, 1);
    for (; bits != 0; bits &= bits - 1) {
      const bit = half * 64 + <i32>ctz(bits);
      const peers = v128.load(CELLS + bit * 32, 16);
      const score = countCells(v128.and(peers, open)) + countCells(v128.and(peers, pairs));
      best = max(best, (score << 7) | bit);
    }
  }
  return CELLS + (best & 127) * 32;
}

function writeSolution(frame: usize, to: usize): void {
  for (let band: usize = 0; band < 3; band++) {
    for (let digit: usize = 0; digit < 9; digit++) {
      for (let bits = load<u32>(frame + digit * 16 + band * 4); bits != 0; bits &= bits - 1) {
        store<u8>(to + band * 27 + ctz(bits), digit + 1);
      }
    }
  }
}

/**
 * `changed` has a bit for each digit to look at, `singles` holds cells left with one digit, and `taken` those won.
 * The first branch of a guess recurses, and the second goes round the loop in the same frame.
 */
function explore(frame: usize, changed: u32, singles: v128, taken: v128): void {
  const none = i32x4.splat(0);
  while (true) {
    let clash = none;
    // Walking a bitmask costs one unpredictable branch a round, where testing each digit would cost nine.
    for (; changed != 0; changed &= changed - 1) {
      const digit = frame + ctz(changed) * 16;
      const before = v128.load(digit, PLACES);
      const forced = v128.and(before, singles);
      const places = fitBands(fitStacks(v128.or(v128.andnot(before, rowsHolding(forced)), forced)));
      const owned = aloneInRow(places);
      const won = v128.andnot(owned, v128.load(digit, OWNED));
      // A cell won twice, a band with no place left, or two forced cells in one row.
      clash = v128.or(
        clash,
        v128.or(v128.and(won, taken), v128.or(i32x4.eq(places, none), v128.andnot(forced, owned))),
      );
      taken = v128.or(taken, won);
      v128.store(digit, places, PLACES);
      v128.store(digit, before, FITTED);
      v128.store(digit, owned, OWNED);
    }

    let once = none;
    let twice = none;
    for (let digit = frame; digit < frame + DIGITS; digit += 16) {
      const places = v128.or(v128.andnot(v128.load(digit, PLACES), taken), v128.load(digit, OWNED));
      v128.store(digit, places, PLACES);
      twice = v128.or(twice, v128.and(once, places));
      once = v128.or(once, places);
    }
    if (v128.any_true(v128.and(v128.or(clash, v128.not(once)), allCells()))) return;
    singles = v128.andnot(once, v128.or(twice, taken));
    for (let index: u32 = 0; index < 9; index++) {
      const places = v128.load(frame + index * 16, PLACES);
      const news = v128.or(v128.xor(places, v128.load(frame + index * 16, FITTED)), v128.and(places, singles));
      changed |= (<u32>v128.any_true(news)) << index;
    }
    if (changed != 0) continue;

    if (!v128.any_true(twice)) {
      const to = addSolution();
      if (to) writeSolution(frame, to);
      return;
    }
    if (!spendGuess()) return;

    once = none;
    twice = none;
    let thrice = none;
    for (let digit = frame; digit < frame + DIGITS; digit += 16) {
      const places = v128.load(digit, PLACES);
      thrice = v128.or(thrice, v128.and(twice, places));
      twice = v128.or(twice, v128.and(once, places));
      once = v128.or(once, places);
    }
    const pairs = v128.andnot(twice, thrice);
    const cell = v128.load(bestGuess(frame, v128.any_true(pairs) ? pairs : twice, pairs, twice));
    let digits: u32 = 0;
    for (let index: u32 = 0; index < 9; index++) {
      const digit = frame + index * 16;
      const places = v128.load(digit, PLACES);
      digits |= (<u32>v128.any_true(v128.and(places, cell))) << index;
      v128.store(digit, v128.andnot(places, cell), FRAME + PLACES);
      v128.store(digit, places, FRAME + FITTED);
      v128.store(digit, v128.load(digit, OWNED), FRAME + OWNED);
    }
    const guessed = frame + ctz(digits) * 16;
    const places = v128.load(guessed, PLACES);
    assert(frame + 2 * FRAME <= FRAMES + FRAME * 82, "the search ran too deep");
    v128.store(guessed, places, FRAME + PLACES);
    explore(frame + FRAME, digits, cell, taken);
    if (isOver()) return;
    v128.store(guessed, v128.andnot(places, cell), PLACES);
    changed = digits;
    singles = v128.and(cell, pairs);
  }
}

/** The cells of one band that hold the digit. */
function bandHolding(band: usize, digit: v128): i32 {
  const front = i8x16.bitmask(i8x16.eq(v128.load(band), digit));
  return front | (i8x16.bitmask(i8x16.eq(v128.load(band, 11), digit)) << 11);
}

function cellsHolding(board: usize, value: u8): v128 {
  const digit = i8x16.splat(value);
  return i32x4(bandHolding(board, digit), bandHolding(board + 27, digit), bandHolding(board + 54, digit), 0);
}

/** Searches a board that breaks no rule. */
export function searchClassic(board: usize): void {
  const blanks = cellsHolding(board, 0);
  for (let index: u32 = 0; index < 9; index++) {
    v128.store(FRAMES + index * 16, v128.or(cellsHolding(board, <u8>index + 1), blanks), PLACES);
    v128.store(FRAMES + index * 16, i32x4.splat(0), OWNED);
  }
  explore(FRAMES, 0x1ff, v128.andnot(allCells(), blanks), i32x4.splat(0));
}
