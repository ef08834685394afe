// The module's memory is laid out once. Pages that nothing touches cost nothing, but V8 answers 64 MiB of them with a full
// garbage collection at once, so the whole stays below that.
//
//   0         1 MiB     14 MiB      22 MiB                  54 MiB   55 MiB
//   | statics | RULES   | SCRATCH   | WORKSPACE             | slack  |
//
// Vector loads overhang the last board of a batch by up to a tile, which the slack absorbs.

const MIB: usize = 1 << 20;

/** It must stay below RULES, which a test sees to. */
export const STATICS_END: usize = __heap_base;

/** The tables of the rules in force: groups or move masks. */
export const RULES: usize = MIB;
const RULES_BYTES: usize = 13 * MIB;

/** Whatever one kernel call needs. Nothing here outlives the call. */
export const SCRATCH: usize = RULES + RULES_BYTES;
const SCRATCH_BYTES: usize = 8 * MIB;

/** The host's part: text, cells, verdicts. */
export const WORKSPACE: usize = SCRATCH + SCRATCH_BYTES;
const WORKSPACE_BYTES: usize = 32 * MIB;

/** Debug builds trap on a buffer outside the workspace. Release builds drop the test. */
export function assertInWorkspace(start: usize, bytes: usize): void {
  assert(start >= WORKSPACE && start + bytes <= WORKSPACE + WORKSPACE_BYTES, "a buffer lies outside the workspace");
}

export function assertInScratch(end: usize): void {
  assert(end <= SCRATCH + SCRATCH_BYTES, "the scratch region is too small");
}

/** The cell at `index`. A negative cell comes back huge, so one comparison checks both ends of its range. */
export function cellAt<Cell>(board: usize, index: u32): u32 {
  return <u32>load<Cell>(board + <usize>index * sizeof<Cell>());
}
