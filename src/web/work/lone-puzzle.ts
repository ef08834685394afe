// An input that is one valid Sudoku is drawn with its rules. If it was searched, so is the way to its solution.
import { rateSudoku, solveSteps } from "../../api/solving.js";
import { levelOf } from "../../core/difficulty.js";
import type { Cells } from "../../core/shape.js";
import { isClassicNine, type SudokuRules } from "../../core/sudoku.js";
import type { Technique } from "../../core/techniques.js";
import { VALID } from "../../core/verdicts.js";
import { withEngine } from "../../engine/index.js";
import { figures } from "../../output/show/card.js";
import { escapeMarkup } from "../../output/show/escape.js";
import { rulesWith } from "../../puzzles/index.js";
import type { Picture } from "../../puzzles/picture.js";
import { pictureOf } from "../../puzzles/sudoku/pictures.js";
import { stepPictures } from "../../puzzles/sudoku/step-pictures.js";
import { rulesInWords } from "../../puzzles/sudoku/written-rules.js";
import { reread } from "../../run/explain.js";
import type { Results, Sink } from "../../run/results.js";
import type { Frame, Report } from "../protocol.js";

interface Puzzle {
  cells: Cells;
  rules: SudokuRules;
  alphabet: string | undefined;
}

/** Keeps the first record, if that is a valid Sudoku. */
export class FirstPuzzleSink implements Sink {
  wanted = 1 << VALID;
  puzzle: Puzzle | undefined;

  take(results: Results): void {
    if (this.wanted && results.rules.kind === "sudoku" && results.counts[VALID] === 1 && results.count === 1) {
      const rules = rulesWith(results.rules, results.records.ownRules?.(0));
      const written = results.written(0).slice(0, 1);
      this.puzzle = { cells: reread(written, rules)[0]!.board, rules, alphabet: written[0]!.notation.alphabet };
    }
    this.wanted = 0;
  }
}

function frameOf(picture: Picture, title: string, lines: readonly string[], advice = ""): Frame {
  const text = lines.map((line) => `<p>${escapeMarkup(line)}</p>`).join("");
  return {
    figure: figures(picture, title),
    text: `<p><strong>${escapeMarkup(title)}</strong></p>${text}${advice && `<p class="message">${advice}</p>`}`,
  };
}

function rated(technique: Technique, rating: number): string {
  return `${technique.replace(/(?<![wxyz])-/g, " ")}, ${rating.toFixed(1)}`;
}

export function showPuzzle({ cells, rules, alphabet }: Puzzle): Report["puzzle"] {
  // The steps speak of digits, and so does the rest.
  const symbols = alphabet ? [`The symbols ${alphabet} are shown as numbers, from 1.`] : [];
  const asGiven = (lines: readonly string[], advice?: string): Frame =>
    frameOf(pictureOf(cells, rules), "As given", [...rulesInWords(rules).split("\n"), ...symbols, ...lines], advice);
  if (!cells.includes(0)) return { title: "The board", frames: [asGiven([])] };
  if (!rules.unique) {
    const advice = isClassicNine(rules) ? "For its rating and its steps, use --rate" : "";
    return { title: "The puzzle", frames: [asGiven([], advice)] };
  }
  if (!isClassicNine(rules)) {
    const { solutions } = withEngine({}, (engine) =>
      engine.findSolutions(rules, cells, { limit: 1, maxGuesses: rules.maxGuesses }),
    );
    const solved = solutions.map((digits) => ({
      ...pictureOf(digits, rules),
      isEntered: (cell: number) => cells[cell] === 0,
    }));
    return {
      title: "The puzzle",
      frames: [asGiven([]), ...solved.map((picture) => frameOf(picture, "Its solution", []))],
    };
  }
  const [{ rating, technique }, { steps = [] }] = [rateSudoku(cells), solveSteps(cells)];
  const frames = stepPictures(cells, rules, steps).map((picture, at) => {
    const step = steps[at]!;
    return frameOf(picture, `Step ${at + 1} of ${steps.length}: ${rated(step.technique, step.rating)}`, [
      `${step.message}.`,
    ]);
  });
  return {
    title: `The puzzle is ${levelOf(Math.round(rating! * 10))}, rated ${rating!.toFixed(1)}`,
    frames: [asGiven([`Its hardest step: ${rated(technique!, rating!)}.`]), ...frames],
  };
}
