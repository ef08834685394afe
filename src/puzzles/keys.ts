// The keys by which boards are compared.
import type { Group } from "../core/groups.js";
import { scramble } from "../core/random.js";
import type { BoardRules } from "../core/rules.js";
import type { Cells } from "../core/shape.js";
import { isCage } from "../core/sudoku.js";
import type { Engine } from "../engine/engine.js";
import { KEY_WORDS } from "../engine/workspace.js";

/** One for each valid board, and zeros for the others. */
export function boardKeys(
  engine: Engine,
  rules: BoardRules,
  boards: Cells,
  verdicts: Uint8Array,
  symmetry: boolean,
): Uint32Array {
  const keys = engine.workspace.keys.subarray(0, verdicts.length * KEY_WORDS).fill(0);
  engine.writeKeys(rules, boards, verdicts, symmetry, keys);
  return keys.slice();
}

/** Adding up the groups' hashes makes their order, and a map's marks, count for nothing. Users store keys, so this must not change. */
export function addToKeys(keys: Uint32Array, ownGroups: readonly (readonly Group[])[]): void {
  ownGroups.forEach((groups, index) => {
    const key = keys.subarray(index * KEY_WORDS, (index + 1) * KEY_WORDS);
    for (const group of key.some(Boolean) ? groups : []) {
      const salt = KEY_WORDS * (isCage(group) ? group.sum + 2 : 1);
      key.forEach(
        (_, word) =>
          (key[word]! += group.cells.reduce((hash, cell) => scramble(hash + cell + 1), scramble(salt + word))),
      );
    }
  });
}
