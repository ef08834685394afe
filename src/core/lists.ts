// Helpers over plain lists. None is on a hot path.

export function range(length: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index < length; index++) indices.push(index);
  return indices;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item with the highest score. */
export function bestBy<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

/** The first of the items whose key is the most frequent. */
export function commonest<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => unknown = (item) => item,
): Item | undefined {
  return bestBy(groupBy(items, keyOf).values(), (group) => group.length)?.[0];
}

export function inRows<Item>(items: ArrayLike<Item>, columns: number): Item[][] {
  const all = Array.from(items);
  return range(all.length / columns).map((row) => all.slice(row * columns, (row + 1) * columns));
}

/** A name that comes again gets a number, as pandas gives it: the second `answer` is `answer.1`. */
export function distinctNames(names: readonly string[]): string[] {
  const [taken, copies] = [new Set(names), new Map<string, number>()];
  return names.map((name) => {
    let copy = copies.get(name) ?? 0;
    while (copy > 0 && taken.has(`${name}.${copy}`)) copy++;
    copies.set(name, copy + 1);
    return copy === 0 ? name : `${name}.${copy}`;
  });
}

export function countBits(mask: number): number {
  let count = 0;
  for (let left = mask; left !== 0; left &= left - 1) count++;
  return count;
}
