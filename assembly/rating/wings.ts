// Wings and aligned pairs: bivalue cells at work on other cells.
import { butFirst, cellIn, cellsAt, cellsOf, firstCell, HOUSES, isWithin, only, peersOf, seenByAll } from "./geometry";
import { bivalueCells, blanksOf, digitsOf, placesOf } from "./grid";
import { offer, offerCells, priceOf, TENTH } from "./offers";
import { pickFromCells } from "./sets";
import { coveredBy, findSubsets, pickedBy } from "./subsets";
import { Technique } from "./techniques";

/**
 * The body has one digit more than cells. A digit of the tip is tied if the tip sees all its places in the body. The
 * tip then has its other digit, or else the body has all of its own others. If both are tied, the body always has the
 * rest.
 */
function offerWing(body: v128, digits: i32, tip: i32, price: i32): void {
  let tied = 0;
  for (let left = digitsOf(tip); left != 0; left &= left - 1) {
    if (isWithin(v128.and(body, placesOf(ctz(left))), peersOf(tip))) tied |= left & -left;
  }
  if (tied == 0) return;
  const wing = v128.or(body, only(tip));
  for (let held = tied == digitsOf(tip) ? digits : digitsOf(tip) & ~tied; held != 0; held &= held - 1) {
    offerCells(seenByAll(v128.and(wing, placesOf(ctz(held)))), ctz(held), price);
  }
}

function maxDigits(house: i32, slots: i32): i32 {
  let most = 0;
  for (; slots != 0; slots &= slots - 1) most = max(most, popcnt(digitsOf(cellIn(house, ctz(slots)))));
  return most;
}

/** By the most digits in a cell of the body. With three it is the XYZ-wing, and larger wings are dearest there too. */
function wingPrice(price: i32, size: i32, most: i32): i32 {
  if (size == 3) return most == 2 ? price : priceOf(44, Technique.XyzWing);
  return price + (size - 3 - abs(most - 3)) * TENTH;
}

/** `size` cells with `size` digits: a body in one house, and a bivalue tip outside it. */
export function wings(price: i32, size: i32): void {
  const bivalue = bivalueCells();
  for (let house = 0; house < HOUSES; house++) {
    if (popcnt(blanksOf(house)) < size) continue;
    pickFromCells(house, 0);
    for (let nth = findSubsets(size - 1, size, 0) - 1; nth >= 0; nth--) {
      let tips = v128.andnot(bivalue, cellsOf(house));
      for (let others = 0x1ff & ~coveredBy(nth); others != 0; others &= others - 1) {
        tips = v128.andnot(tips, placesOf(ctz(others)));
      }
      if (!v128.any_true(tips)) continue;
      const body = cellsAt(house, pickedBy(nth));
      const asked = wingPrice(price, size, maxDigits(house, pickedBy(nth)));
      for (; v128.any_true(tips); tips = butFirst(tips)) offerWing(body, coveredBy(nth), firstCell(tips), asked);
    }
  }
}

/** A candidate goes if with each digit of some other cell it would clash, or empty a bivalue cell that both see. */
export function alignedPairs(price: i32): void {
  const bivalue = bivalueCells();
  for (let cell = 0; cell < 81; cell++) {
    for (let digits = digitsOf(cell); digits != 0; digits &= digits - 1) {
      const digit = ctz(digits);
      const forced = v128.and(v128.and(bivalue, peersOf(cell)), placesOf(digit));
      if (!v128.any_true(forced)) continue;
      let blank = i32x4.splat(0);
      let open = blank;
      for (let other = 0; other < 9; other++) {
        let barred = other == digit ? peersOf(cell) : i32x4.splat(0);
        let rest = other == digit ? i32x4.splat(0) : v128.and(forced, placesOf(other));
        for (; v128.any_true(rest); rest = butFirst(rest)) barred = v128.or(barred, peersOf(firstCell(rest)));
        blank = v128.or(blank, placesOf(other));
        open = v128.or(open, v128.andnot(placesOf(other), barred));
      }
      if (!isWithin(blank, open)) offer(cell * 9 + digit, price);
    }
  }
}
