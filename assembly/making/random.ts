// The numbers of src/core/random.ts, made a block at a time so that nothing waits for one.

/** The host's two counters. A kernel takes them up as it starts, and hands them back as it ends. */
export const RANDOM: usize = memory.data(8, 8);

const LOW_STEP: u32 = 0x9e3779b9;
const HIGH_STEP: u32 = 0x7f4a7c15;

const MIN_BLOCK: u32 = 32;
const MAX_BLOCK: u32 = 8192;
/** The counters stand where this block starts. */
const NUMBERS: usize = memory.data(4 * MAX_BLOCK, 16);
/** The next number to draw, and the end of those that are made. */
let next = NUMBERS;
let made = NUMBERS;

// V8 rebuilds a vector constant at every use, but keeps one that was loaded.
const CONSTANTS: usize = memory.data<u32>([0x21f0aaad, 0x735a2d97, 4 * LOW_STEP, HIGH_STEP]);

/** The high counter steps whenever the low one passes the largest signed number, so those times are a carry. */
function carriesIn(steps: u32): u32 {
  return <u32>((<u64>(load<u32>(RANDOM) ^ (1 << 31)) + <u64>steps * LOW_STEP) >> 32);
}

function scramble(values: v128, first: v128, second: v128): v128 {
  values = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 16)), first);
  values = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 15)), second);
  return v128.xor(values, i32x4.shr_u(values, 15));
}

/** Makes a block of as many numbers as are likely to be drawn. */
export function takeUpRandom(count: u32): void {
  assert(count <= MAX_BLOCK, "too many random numbers at once");
  const first = v128.load32_splat(CONSTANTS);
  const second = v128.load32_splat(CONSTANTS, 4);
  const fourLowSteps = v128.load32_splat(CONSTANTS, 8);
  const highStep = v128.load32_splat(CONSTANTS, 12);
  // Four low steps carry twice, or three times if they end lower than they began.
  const twoHighSteps = i32x4.add(highStep, highStep);
  const carries = i32x4(carriesIn(1), carriesIn(2), carriesIn(3), carriesIn(4));
  let lows = i32x4.add(v128.load32_splat(RANDOM), i32x4(LOW_STEP, 2 * LOW_STEP, 3 * LOW_STEP, 4 * LOW_STEP));
  let highs = i32x4.add(v128.load32_splat(RANDOM, 4), i32x4.mul(carries, highStep));
  for (let at: u32 = 0; at < 4 * count; at += 16) {
    v128.store(at, scramble(v128.xor(scramble(lows, first, second), highs), first, second), NUMBERS);
    const later = i32x4.add(lows, fourLowSteps);
    highs = i32x4.add(i32x4.add(highs, twoHighSteps), v128.and(i32x4.lt_s(later, lows), highStep));
    lows = later;
  }
  next = NUMBERS;
  made = NUMBERS + 4 * count;
}

export function handBackRandom(): void {
  const steps = (<u32>(next - NUMBERS)) >> 2;
  store<u32>(RANDOM, load<u32>(RANDOM, 4) + carriesIn(steps) * HIGH_STEP, 4);
  store<u32>(RANDOM, load<u32>(RANDOM) + steps * LOW_STEP);
}

/** Where at least so many numbers lie ready. A hot loop reads them with `scaled`, and then calls `drawnTo`. */
export function numbersAhead(count: u32): usize {
  if (next + 4 * count > made) {
    handBackRandom();
    takeUpRandom(max(count, MIN_BLOCK));
  }
  return next;
}

export function scaled(number: usize, bound: u32): u32 {
  return <u32>((<u64>load<u32>(number) * bound) >> 32);
}

export function drawnTo(end: usize): void {
  next = end;
}

export function below(bound: u32): u32 {
  const number = numbersAhead(1);
  drawnTo(number + 4);
  return scaled(number, bound);
}

export function putInOrder<Item>(items: usize, count: u32): void {
  for (let index: u32 = 0; index < count; index++) store<Item>(items + index * sizeof<Item>(), index);
}

export function shuffle<Item>(items: usize, count: u32): void {
  let number = numbersAhead(count);
  for (let last = items + (count - 1) * sizeof<Item>(); count > 1; count--, last -= sizeof<Item>(), number += 4) {
    const other = items + scaled(number, count) * sizeof<Item>();
    const held = load<Item>(last);
    store<Item>(last, load<Item>(other));
    store<Item>(other, held);
  }
  drawnTo(number);
}
