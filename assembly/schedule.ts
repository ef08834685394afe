const SINK: usize = memory.data(16, 16);

/**
 * Returns its argument, having stored it. V8 orders a long expression breadth first, which keeps dozens of vectors alive
 * and spills most of them. A store makes it finish one part before it starts the next.
 */
export function finish(value: v128): v128 {
  v128.store(SINK, value);
  return value;
}
