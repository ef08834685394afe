// The numbers of src/boards/random.ts, made a block at a time so that nothing waits for one.

/** The host's two counters. A kernel takes them up as it starts, and hands them back as it ends. */
export const RANDOM: usize = memory.data(8, 8);

const LOW_STEP: u32 = 0x9e3779b9;
const HIGH_STEP: u32 = 0x7f4a7c15;

const BLOCK: u32 = 64;
const NUMBERS: usize = memory.data(4 * BLOCK, 16);
/** Bytes of the block that have been used. The counters stand where it starts. */
let used: u32 = 0;

/** The high counter steps whenever the low one passes the largest signed number, so those times are a carry. */
function carriesIn(steps: u32): u32 {
  return <u32>((<u64>(load<u32>(RANDOM) ^ (1 << 31)) + <u64>steps * LOW_STEP) >> 32);
}

function advance(steps: u32): void {
  store<u32>(RANDOM, load<u32>(RANDOM, 4) + carriesIn(steps) * HIGH_STEP, 4);
  store<u32>(RANDOM, load<u32>(RANDOM) + steps * LOW_STEP);
}

function scramble(values: v128): v128 {
  values = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 16)), i32x4.splat(0x21f0aaad));
  values = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 15)), i32x4.splat(0x735a2d97));
  return v128.xor(values, i32x4.shr_u(values, 15));
}

export function takeUpRandom(): void {
  let lows = i32x4.add(v128.load32_splat(RANDOM), i32x4.mul(i32x4(1, 2, 3, 4), i32x4.splat(LOW_STEP)));
  let carries = i32x4(carriesIn(1), carriesIn(2), carriesIn(3), carriesIn(4));
  const high = v128.load32_splat(RANDOM, 4);
  for (let at = NUMBERS; at < NUMBERS + 4 * BLOCK; at += 16) {
    const highs = i32x4.add(high, i32x4.mul(carries, i32x4.splat(HIGH_STEP)));
    v128.store(at, scramble(v128.xor(scramble(lows), highs)));
    const next = i32x4.add(lows, i32x4.splat(4 * LOW_STEP));
    carries = i32x4.sub(i32x4.add(carries, i32x4.splat(<i32>((4 * <u64>LOW_STEP) >> 32))), i32x4.lt_s(next, lows));
    lows = next;
  }
  used = 0;
}

export function handBackRandom(): void {
  advance(used >> 2);
}

export function below(bound: u32): u32 {
  if (used == 4 * BLOCK) {
    handBackRandom();
    takeUpRandom();
  }
  const number = <u64>load<u32>(NUMBERS + used);
  used += 4;
  return <u32>((number * bound) >> 32);
}

export function putInOrder<Item>(items: usize, count: u32): void {
  for (let index: u32 = 0; index < count; index++) store<Item>(items + index * sizeof<Item>(), index);
}

export function shuffle<Item>(items: usize, count: u32): void {
  for (; count > 1; count--) {
    const last = items + (count - 1) * sizeof<Item>();
    const other = items + below(count) * sizeof<Item>();
    const held = load<Item>(last);
    store<Item>(last, load<Item>(other));
    store<Item>(other, held);
  }
}
