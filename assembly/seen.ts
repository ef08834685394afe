// The set of keys seen so far. It takes over the memory of an instance of its own, and grows it.
//
//   | entries, 20 bytes each, in the order they came | index, two 4-byte slots for each entry there is room for |
//
// The index holds nothing that the entries do not, so growing just builds a new one further up while the entries spread
// over the old. Nothing is left behind: growing by half keeps the whole under 28 * 1.5 = 42 bytes a board.
import { KEY_BYTES } from "./keys";
import { RULES } from "./memory";

/** A key, then two words in which the host notes where the board came from. */
const ENTRY_BYTES: usize = KEY_BYTES + 8;

/** A batch, as in src/engine/workspace.ts. */
const MAX_QUERIES: u32 = 32_768;
/** The host writes would-be entries here, and reads back for each the number of the entry it repeats, or -1. */
export const QUERIES: usize = RULES;
export const ANSWERS: usize = QUERIES + MAX_QUERIES * ENTRY_BYTES;
export const ENTRIES: usize = ANSWERS + MAX_QUERIES * 4;

/** A slot is an entry's number plus one, under five bits of its key that spare most visits to the entry. */
const NUMBER_BITS: u32 = 27;
const NUMBER_MASK: u32 = (1 << NUMBER_BITS) - 1;

let size: u32 = 0;
let capacity: u32 = 0;
let index: usize = 0;
let indexEnd: usize = 0;

function homeSlot(key: usize): usize {
  return index + <usize>((<u64>load<u32>(key) * (2 * capacity)) >> 32) * 4;
}

function nextSlot(slot: usize): usize {
  return slot + 4 == indexEnd ? index : slot + 4;
}

function tagOf(key: usize): u32 {
  return load<u32>(key, 4) & ~NUMBER_MASK;
}

const FETCH_AHEAD: u32 = 128;
const FETCHED: usize = memory.data(4);

/** WebAssembly cannot prefetch. Independent loads do the same: the cache misses on these keys' slots overlap. */
function fetchSlots(keys: usize, left: u32): void {
  let any: u32 = 0;
  for (const end = keys + min(left, FETCH_AHEAD) * ENTRY_BYTES; keys < end; keys += ENTRY_BYTES)
    any |= load<u32>(homeSlot(keys));
  store<u32>(FETCHED, any);
}

/** Makes room for more entries. False when the set holds `most` already, or the memory cannot grow. */
function grow(most: u32): bool {
  const wanted = min(max<u32>(capacity + capacity / 2, 1024), most);
  assert(wanted < NUMBER_MASK, "the set cannot number that many entries");
  const end = ENTRIES + wanted * (ENTRY_BYTES + 8);
  const missingPages = <i32>(end >> 16) + 1 - memory.size();
  if (wanted == capacity || (missingPages > 0 && memory.grow(missingPages) < 0)) return false;
  capacity = wanted;
  index = ENTRIES + capacity * ENTRY_BYTES;
  indexEnd = end;
  memory.fill(index, 0, indexEnd - index);
  for (let done: u32 = 0, entry = ENTRIES; done < size; entry += ENTRY_BYTES) {
    if (done % FETCH_AHEAD == 0) fetchSlots(entry, size - done);
    let slot = homeSlot(entry);
    while (load<u32>(slot) != 0) slot = nextSlot(slot);
    store<u32>(slot, tagOf(entry) | ++done);
  }
  return true;
}

/** The slot that holds the key, or the empty one where it belongs. */
function slotOf(key: usize): usize {
  let slot = homeSlot(key);
  for (; load<u32>(slot) != 0; slot = nextSlot(slot)) {
    const held = load<u32>(slot);
    if ((held & ~NUMBER_MASK) != tagOf(key)) continue;
    const entry = ENTRIES + ((held & NUMBER_MASK) - 1) * ENTRY_BYTES;
    if (load<u64>(entry) == load<u64>(key) && load<u32>(entry, 8) == load<u32>(key, 8)) break;
  }
  return slot;
}

/** Looks up each query in turn, adding the new ones if asked to. False when the set is full. */
export function lookUp(count: u32, add: bool, most: u32): bool {
  assert(count <= MAX_QUERIES, "the queries do not fit");
  if (capacity == 0 && !grow(most)) return false;
  for (let at: u32 = 0; at < count; at++) {
    const query = QUERIES + at * ENTRY_BYTES;
    if (at % FETCH_AHEAD == 0) fetchSlots(query, count - at);
    const slot = slotOf(query);
    const earlier = <i32>(load<u32>(slot) & NUMBER_MASK) - 1;
    store<i32>(ANSWERS + at * 4, earlier);
    if (earlier >= 0 || !add) continue;
    const isFull = size == capacity;
    if (isFull && !grow(most)) return false;
    const entry = ENTRIES + size * ENTRY_BYTES;
    v128.store(entry, v128.load(query));
    store<u32>(entry, load<u32>(query, 16), 16);
    store<u32>(isFull ? slotOf(query) : slot, tagOf(query) | ++size);
  }
  return true;
}
