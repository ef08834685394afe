// A sheet to print: the puzzles with their rules, and then their solutions. It needs no script and no network.
import { levelOf, ratingName } from "../../core/difficulty.js";
import { GridcheckError } from "../../core/errors.js";
import { textOf } from "../../core/values.js";
import { formatCount } from "../../core/words.js";
import type { Picture } from "../../puzzles/picture.js";
import { pictureOf } from "../../puzzles/sudoku/pictures.js";
import { rulesInWords } from "../../puzzles/sudoku/written-rules.js";
import { boardStyle } from "../show/board-style.js";
import { escapeMarkup } from "../show/escape.js";
import { htmlHead } from "../show/html-head.js";
import { drawSvg } from "../show/svg.js";
import { type Playable, playablesOf } from "./playable.js";
import { type BoardOutput, type BoardWriter, countOfRecords } from "./writer.js";

/** The solutions wait in memory, and a browser has to lay it all out. */
const MAX_PUZZLES = 5000;
/** A larger board takes the width of the page. */
const LONGEST_SMALL_SIDE = 12;

const style = `
:root { --card: #fff; --ink: #000; --faint: #444; --line: #999; --accent: #2457c5; }
* { box-sizing: border-box; }
body { max-width: 186mm; margin: 8mm auto; background: #fff; color: #000; font: 8.5pt/1.3 system-ui, sans-serif; }
section { orphans: 1; widows: 1; font-size: 0; }
h1 { margin: 0 3mm 3mm; font-size: 14pt; break-after: avoid; }
figure { display: inline-block; width: 50%; margin: 0; padding: 0 3mm 10mm; vertical-align: top; font-size: 8.5pt; overflow-wrap: anywhere; break-inside: avoid; }
figure.large { width: 100%; }
figcaption { display: flex; gap: 2mm; margin-bottom: 1mm; justify-content: space-between; font-size: 10pt; }
figure p { margin: 1mm 0 0; white-space: pre-line; }
.solutions { break-before: page; }
.solutions figure { width: 33.33%; padding: 0 5mm 3mm; }
.solutions figure.large { width: 50%; }
${boardStyle}
.board { width: 100%; }
.board .digit { font-size: 19px; }
.board .border { stroke-width: 2.2; }
.board .digit:not(.entered) { font-weight: 600; }
@page { margin: 12mm; }
@media print { body { margin: 0 auto; -webkit-print-color-adjust: exact; print-color-adjust: exact; } }
@media screen and (max-width: 40rem) { figure, .solutions figure { width: 100%; } }
`;

function figure(picture: Picture, name: string, note = "", text = ""): string {
  const caption = `<figcaption><b>${escapeMarkup(name)}</b><span>${escapeMarkup(note)}</span></figcaption>`;
  const below = text && `<p>${text.split(/\r?\n/).map(escapeMarkup).join("\n")}</p>`;
  return `<figure${picture.width > LONGEST_SMALL_SIDE ? ' class="large"' : ""}>${caption}${drawSvg(picture, name, { hasAxes: false })}${below}</figure>\n`;
}

function puzzleFigure({ puzzle, rules, ruleset, rating, kept: { title, author } }: Playable, number: number): string {
  const note = [textOf(author), rating && `${levelOf(rating.tenths)}, ${ratingName(rating.tenths)}`]
    .filter(Boolean)
    .join(" · ");
  return figure(
    pictureOf(puzzle, rules),
    `${number}. ${textOf(title)}`.trim(),
    note,
    [rulesInWords(rules).replaceAll("\n", " "), ruleset ?? []].flat().join("\n"),
  );
}

function solutionFigure({ puzzle, solution, rules }: Playable, number: number): string {
  return figure({ ...pictureOf(solution!, rules), isEntered: (cell) => puzzle[cell] === 0 }, `${number}.`);
}

function requireRoom(count: number): void {
  if (count > MAX_PUZZLES)
    throw new GridcheckError(
      "past-limit",
      `a sheet holds at most ${formatCount(MAX_PUZZLES)} puzzles: print them in parts`,
    );
}

/** Each puzzle must have one solution. */
export function sheetWriter(output: BoardOutput): BoardWriter {
  const { destination } = output;
  const solutions: string[] = [];
  requireRoom(output.count ?? 0);
  destination.add(`${htmlHead("Sudoku", style)}\n<body><section>\n`);
  return {
    write(records) {
      requireRoom(solutions.length + countOfRecords(records, output));
      for (const playable of playablesOf(records, output)) {
        destination.add(puzzleFigure(playable, solutions.length + 1));
        solutions.push(solutionFigure(playable, solutions.length + 1));
      }
    },
    finish() {
      destination.add('</section><section class="solutions"><h1>Solutions</h1>\n');
      for (const solution of solutions) destination.add(solution);
      destination.add("</section></body></html>\n");
    },
  };
}
