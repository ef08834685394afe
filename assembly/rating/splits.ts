// The ways to split a digit's spots in a house into the two ends of a strong link. Finding them takes branches that
// cannot be predicted, so they are kept.
import { Kind } from "./geometry";

const MAX_SPLITS: i32 = 3;
/** An entry is the number of splits plus one, or 0 until it is first asked for, and then the two ends of each. */
const ENTRY: i32 = 4 + MAX_SPLITS * 4;
/** For lines and then for boxes, an entry for each set of spots. */
const ENTRIES: usize = memory.data(2 * 512 * ENTRY, 16);

export function splitCount(splits: usize): i32 {
  return load<i32>(splits) - 1;
}

/** The slots of one end, 0 or 1, of the nth split. */
export function endOf(splits: usize, nth: i32, side: i32): i32 {
  return load<u16>(splits + nth * 4 + side * 2, 4);
}

function addSplit(splits: usize, near: i32, far: i32): void {
  assert(splitCount(splits) < MAX_SPLITS, "too many splits");
  store<i32>(splits + splitCount(splits) * 4, near | (far << 16), 4);
  store<i32>(splits, load<i32>(splits) + 1);
}

/** The slots where a house meets another: three runs, and in a box three columns too. */
function segment(nth: i32): i32 {
  return nth < 3 ? 0b111 << (nth * 3) : 0b001_001_001 << (nth - 3);
}

function findSplits(splits: usize, spots: i32, segments: i32): void {
  store<i32>(splits, 1);
  if (popcnt(spots) == 2) addSplit(splits, spots & -spots, spots & (spots - 1));
  if (popcnt(spots) <= 2) return;
  for (let first = 0; first < segments; first++) {
    for (let second = first + 1; second < segments; second++) {
      const near = spots & segment(first);
      const far = spots & segment(second);
      if ((near | far) == spots && near != spots && far != spots) addSplit(splits, near, far);
    }
  }
}

export function splitsOf(kind: Kind, spots: i32): usize {
  const splits = ENTRIES + ((kind == Kind.Box ? 512 : 0) + spots) * ENTRY;
  if (load<i32>(splits) == 0) findSplits(splits, spots, kind == Kind.Box ? 6 : 3);
  return splits;
}
