// A cache of bounded size.

/** It gives what it has for a key, or else makes that. Once it holds `most` it forgets them all, which is cheaper than to keep an order. */
export function memo<Key, Value>(most: number): (key: Key, make: (key: Key) => Value) => Value {
  const known = new Map<Key, Value>();
  return (key, make) => {
    const held = known.get(key);
    if (held !== undefined || known.has(key)) return held as Value;
    const value = make(key);
    if (known.size >= most) known.clear();
    known.set(key, value);
    return value;
  };
}

/** Makes one result for each object, and keeps it for as long as the object lives. */
export function once<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key)!;
}

/** Gives its last result again for as long as it gets the same arguments. */
export function keepingLast<Asked extends unknown[], Value>(
  make: (...asked: Asked) => Value,
): (...asked: Asked) => Value {
  let last: { asked: Asked; value: Value } | undefined;
  return (...asked) => {
    if (!last?.asked.every((each, at) => each === asked[at])) last = { asked, value: make(...asked) };
    return last.value;
  };
}
