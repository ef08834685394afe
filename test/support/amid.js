// Writers for boards amid other text. Each gives the lines of one board, the `at`th of its file.
import { inRows, range } from "../../src/core/lists.js";
import { invert } from "../../src/core/tour.js";

const rowsOf = (board, blank) =>
  inRows(
    board.map((digit) => digit || blank),
    Math.sqrt(board.length),
  );
const run = (board, blank = 0) => rowsOf(board, blank).flat().join("");
const boxed = (row, glue, bar) =>
  inRows(row, 3)
    .map((box) => box.join(glue))
    .join(bar);
const banded = (lines, rule) => inRows(lines, 3).flatMap((band, at) => (at === 0 ? band : [rule, ...band]));
const framed = (lines, rule) => [rule, ...banded(lines, rule), rule];
const digits = range(9).map((at) => at + 1);

export const sudokusAmid = {
  "an XML attribute": (board, at) => [`  <game created="${1e12 + at}" data="${run(board)}" />`],
  "XML rows": (board) => ["<sudoku>", ...rowsOf(board, 0).map((row) => `  <row>${row.join("")}</row>`), "</sudoku>"],
  "an HTML table": (board) => [
    "<table>",
    ...rowsOf(board, "").flatMap((row) => ["<tr>", ...row.map((cell) => `  <td class="c">${cell}</td>`), "</tr>"]),
    "</table>",
  ],
  "a link": (board) => [`https://example.org/play?bd=${run(board)}&level=2`],
  "a sentence": (board) => [`The puzzle of the day is ${run(board)}.`],
  "a file's name": (board) => [`saved to out/sudoku_${run(board)}.png`],
  "a log": (board, at) => [
    `2024-05-01 12:00:00 INFO solving ${at % 10}`,
    `2024-05-01 12:00:01 INFO board=${run(board, ".")} ok`,
  ],
  "a log with a row a line": (board) => [
    "12:00:00 new board",
    ...rowsOf(board, 0).map((row) => `12:00:01 [main] INFO ${row.join(" ")}`),
  ],
  "an exercise": (board, at) => [
    `Example ${at % 10}:`,
    "Input: board =",
    ...rowsOf(board, ".").map(
      (row, y) => `${y === 0 ? "[" : ","}${JSON.stringify(row.map(String))}${y === 8 ? "]" : ""}`,
    ),
    "Output: true",
  ],
  Java: (board) => [
    "int[][] grid = {",
    ...rowsOf(board, 0).map((row) => `    { ${row.join(", ")} },`),
    "};",
    "solve(grid, 0, 0);",
  ],
  "a flat array in bands": (board) => [
    "int cells[81] = {",
    ...banded(
      rowsOf(board, 0).map((row) => `  ${boxed(row, ",", ", ")},`),
      "",
    ),
    "};",
  ],
  "joined strings": (board) => ["const puzzle =", ...rowsOf(board, ".").map((row) => `  "${row.join("")}" +`), '  "";'],
  "empty strings": (board) => [`let board = ${JSON.stringify(rowsOf(board, "").map((row) => row.map(String)))};`],
  "escaped line ends": (board) => [
    `print("${rowsOf(board, ".")
      .map((row) => row.join(" "))
      .join("\\n")}")`,
  ],
  Prolog: (board) => [
    `problem(1, [${rowsOf(board, "_")
      .map((row) => `[${row.join(",")}]`)
      .join(",\n  ")}]).`,
  ],
  YAML: (board) => ["- name: one", "  grid:", ...rowsOf(board, 0).map((row) => `    - [${row.join(", ")}]`)],
  "a comment": (board) => ["# Solve this:", ...rowsOf(board, ".").map((row) => `# ${row.join(" ")}`), "solve()"],
  LaTeX: (board) => [
    "\\begin{tabular}",
    ...rowsOf(board, "").map((row) => `${row.join(" & ")} \\\\ \\hline`),
    "\\end{tabular}",
  ],
  R: (board) => [...rowsOf(board, "NA").map((row, y) => ` [${y + 1},] ${row.join(" ")}`), ""],
  Rust: (board) => [
    "let grid = [",
    ...rowsOf(board, 0).map((row) => `  [${row.map((cell) => (cell ? `Some(${cell})` : "None")).join(", ")}],`),
    "];",
  ],
  "a form": (board) => [
    "<table>",
    ...rowsOf(board, "").map((row) => `<tr>${row.map((cell) => `<td><input value="${cell}"></td>`).join("")}</tr>`),
    "</table>",
  ],
  "an escaped link": (board) => [`https://example.org/?b=${board.join("%2C")}`],
  "labels in letters": (board) => [
    `   ${digits.join(" ")}`,
    ...rowsOf(board, ".").map((row, y) => `${"ABCDEFGHI"[y]}  ${row.join(" ")}`),
    "",
  ],
  "labels in digits": (board) => [
    `  | ${digits.join(" ")}`,
    "--+------",
    ...rowsOf(board, ".").map((row, y) => `${y + 1} | ${row.join(" ")}`),
    "",
  ],
  "labels in words": (board) => [...rowsOf(board, 0).map((row, y) => `Row ${y + 1}: ${row.join(" ")}`), ""],
  "middle dots": (board) => [
    ...banded(
      rowsOf(board, "·").map((row) => boxed(row, " ", " | ")),
      "------+-------+------",
    ),
    "",
  ],
  "squares for blanks": (board) => [...rowsOf(board, "□").map((row) => row.join("")), ""],
  "a frame of stars": (board) => [
    ...framed(
      rowsOf(board, ".").map((row) => `* ${boxed(row, " ", " * ")} *`),
      "*".repeat(25),
    ),
    "",
  ],
  "spaces between bars": (board) => [
    ...banded(
      rowsOf(board, " ").map((row) => boxed(row, " ", " | ").trimEnd()),
      "------+-------+------",
    ),
    "",
  ],
  "spaces in a frame": (board) => [
    ...framed(
      rowsOf(board, " ").map((row) => `| ${boxed(row, " ", " | ")} |`),
      "+-------+-------+-------+",
    ),
    "",
  ],
  "spaces in a tight frame": (board) => [
    ...framed(
      rowsOf(board, " ").map((row) => `|${boxed(row, "", "|")}|`),
      "+---+---+---+",
    ),
    "",
  ],
  "box drawing with labels": (board) => [
    `    ${digits.join("   ")}`,
    ...rowsOf(board, " ").flatMap((row, y) => [
      `  ┠${"───┼".repeat(8)}───┨`,
      `${"ABCDEFGHI"[y]} ┃ ${boxed(row, " │ ", " ┃ ")} ┃`,
    ]),
    `  ┗${"━━━┷".repeat(8)}━━━┛`,
    "",
  ],
  "a Markdown table": (board) => [
    `|${"   |".repeat(9)}`,
    `|${"---|".repeat(9)}`,
    ...rowsOf(board, " ").map((row) => `| ${row.join(" | ")} |`),
    "",
  ],
  "a Markdown table with labels": (board) => [
    `||${digits.join("|")}|`,
    `|${":-:|".repeat(10)}`,
    ...rowsOf(board, "").map((row, y) => `|**${y + 1}**|${row.join("|")}|`),
    "",
  ],
};

const pathOf = (grid, base) => {
  const side = Math.sqrt(grid.length);
  return Array.from(invert(grid), (square) => [Math.floor(square / side) + base, (square % side) + base]);
};
const namesOf = (grid) =>
  pathOf(grid, 0).map(([row, column]) => `${"abcdefgh"[column]}${Math.sqrt(grid.length) - row}`);
const padded = (grid, base) =>
  inRows(
    grid.map((step) => String(step + base).padStart(2)),
    Math.sqrt(grid.length),
  );

export const toursAmid = {
  "numbered pairs": (grid) => pathOf(grid, 0).map((pair, step) => `${step + 1}: (${pair.join(",")})`),
  "bare pairs": (grid) => ["Tour found", ...pathOf(grid, 1).map((pair) => pair.join(" "))],
  "steps and pairs": (grid) => pathOf(grid, 0).map((pair, step) => `Move ${step} ${pair.join(" ")}`),
  "named pairs": (grid) => pathOf(grid, 0).map(([row, column], step) => `step=${step} row=${row} col=${column}`),
  "a square a line": (grid) => namesOf(grid).map((name, step) => `Move nr.${step + 1}: Knight ${name.toUpperCase()}`),
  "unnumbered squares": (grid) => namesOf(grid),
  "from and to": (grid) =>
    namesOf(grid).flatMap((name, step, all) => (step > 0 ? `Move ${step}: from ${all[step - 1]} to ${name}` : [])),
  "both notations": (grid) =>
    namesOf(grid).map((name, step) => `${step + 1}. ${name} (${pathOf(grid, 0)[step].join(", ")})`),
  "a list in a log": (grid) => [
    "2024-05-01 12:00:00 INFO start at (1, 1), 427,407 nodes",
    `2024-05-01 12:00:01 INFO Path found: [${pathOf(grid, 1)
      .map((pair) => `(${pair.join(", ")})`)
      .join(", ")}]`,
  ],
  "wrapped arrows": (grid) => [
    `Start: ${namesOf(grid)[0]}`,
    "Path:",
    ...inRows(namesOf(grid), 6).map((line) => `${line.join(" -> ")} ->`),
    "",
  ],
  "moves as pairs of squares": (grid) => [
    "Moves:",
    namesOf(grid)
      .flatMap((name, step, all) => (step > 0 ? all[step - 1] + name : []))
      .join(" "),
  ],
  "a Prolog list": (grid) => [
    `Path = [${pathOf(grid, 1)
      .map((pair) => pair.join("/"))
      .join(", ")}].`,
  ],
  "chess notation": (grid) => [
    '[Event "Tour"]',
    namesOf(grid)
      .map((name, step) => `${step + 1}. N${name}`)
      .join(" "),
  ],
  "ranks and files": (grid) => [
    ...padded(grid, 1).map((row, y) => `${6 - y}| ${row.join(" ")} |`),
    "    a  b  c  d  e  f",
    "",
  ],
  "an assignment": (grid) => [`Input: grid = ${JSON.stringify(inRows(grid, 6))}`, "Output: true", ""],
  "cells in brackets": (grid) => ["Trial 1 touched 36 squares", ...padded(grid, 1).map((row) => `[${row.join("][")}]`)],
  "double-spaced grids": (grid) => ["Solution:", ...padded(grid, 0).flatMap((row) => [row.join("  "), ""])],
  "indexed grids": (grid) => ["    0  1  2  3  4  5", ...padded(grid, 0).map((row, y) => `${y}  ${row.join(" ")}`), ""],
};
