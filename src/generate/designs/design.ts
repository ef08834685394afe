// One kind of puzzle that `--make` makes.
import type { Constraint } from "../../core/constraint.js";
import { Random } from "../../core/random.js";
import type { OwnRule, SudokuRules } from "../../core/sudoku.js";
import type { Engine } from "../../engine/engine.js";

/** What a design works with. */
export interface Workbench {
  /** Those that hold for every puzzle of the job. */
  rules: SudokuRules;
  random: Random;
  engine: Engine;
  /** A new full grid under those rules. */
  nextGrid: () => Uint8Array;
}

export interface Draft {
  solution: Uint8Array;
  constraints: Constraint[];
}

export interface Design {
  /** What it adds to the rules. */
  role: OwnRule;
  /** Undefined if this try came to nothing. */
  draw(workbench: Workbench): Draft | undefined;
  /** Whether its rules always leave one solution with no clue at all. */
  needsNoClue?: boolean;
}
