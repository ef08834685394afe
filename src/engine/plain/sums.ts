// What a sum tells a search: the digits that are part of some way to fill its open cells.

/** A sum with more part-fillings than this waits until it has fewer. */
const MAX_STEPS = 4000;

/** For each cell, those of its `candidates` that take part. A cell has none if `total` cannot be made. */
export function digitsInUse(
  candidates: readonly (readonly number[])[],
  total: number,
  areDistinct: boolean,
): Set<number>[] {
  const found = candidates.map(() => new Set<number>());
  const tried = new Map<number, boolean>();
  const isUsed: boolean[] = [];
  /** `used` has a bit for each digit so far, and so tells how many there are and their total. */
  function canFill(at: number, used: number, left: number): boolean {
    if (at === candidates.length || left <= 0) return at === candidates.length && left === 0;
    const key = areDistinct ? used : left * candidates.length + at;
    const known = tried.get(key);
    if (known !== undefined || tried.size > MAX_STEPS) return known ?? true;
    let can = false;
    for (const digit of candidates[at]!) {
      if (isUsed[digit]) continue;
      isUsed[digit] = areDistinct;
      if (canFill(at + 1, used + 2 ** digit, left - digit)) can = Boolean(found[at]!.add(digit));
      isUsed[digit] = false;
    }
    tried.set(key, can);
    return can;
  }
  canFill(0, 0, total);
  return tried.size > MAX_STEPS ? candidates.map((digits) => new Set(digits)) : found;
}
