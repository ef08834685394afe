// A Sudoku with its rules, for drawing.
import type { Constraint } from "../../core/constraint.js";
import type { Fault } from "../../core/fault.js";
import type { Cells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { type Drawn, type Figure, frame, type Picture } from "../picture.js";
import { titlesOf } from "./options.js";
import { realRegions } from "./rules/geometry.js";
import { ruleOf } from "./rules/registry.js";
import { digitName } from "./symbols.js";

/** The broken one comes last, and so lies on top. */
function figuresOf(rules: SudokuRules, broken: Constraint | undefined): Figure[] {
  const figures = rules.constraints.flatMap((constraint) => {
    const marks = ruleOf(constraint).draw?.(constraint, rules.highest);
    return marks ? { marks, name: ruleOf(constraint).noun, isBroken: constraint === broken } : [];
  });
  return figures.sort((a, b) => Number(a.isBroken) - Number(b.isBroken));
}

/** With any fault marked. */
export function pictureOf(digits: Cells, rules: SudokuRules, fault?: Fault, alphabet?: string): Picture {
  const [{ stated }, regions] = [rules.layout, realRegions(rules.layout)];
  return {
    ...frame({ fault, rules }),
    box: rules.box,
    regionOf: (cell: number) => regions.findLast((cells) => cells.includes(cell)),
    isJigsaw: !rules.box && regions.length > 0,
    figures: figuresOf(rules, fault?.constraint),
    undrawn: titlesOf(stated.filter((each) => ruleOf(each).parts && !ruleOf(each).draw)),
    label: (cell) => (digits[cell]! < 0 ? "?" : digits[cell] === 0 ? "" : digitName(digits[cell]!, alphabet)),
  };
}

/** Two when the board has two solutions. */
export function pictures({ fault, board, rules, notation }: Drawn<SudokuRules>): Picture[] {
  return (fault.solutions ?? [board]).map((digits, at) => ({
    ...pictureOf(digits, rules, fault, notation.alphabet),
    caption: fault.solutions && (at === 0 ? "one solution" : "another"),
  }));
}
