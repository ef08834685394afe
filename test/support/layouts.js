// Writers for every text layout. Each gives the lines of a file.
import { inRows } from "../../src/core/lists.js";
import { invert } from "../../src/core/tour.js";

const SYMBOLS = "123456789ABCDEFG";
const symbols = (board, blank) => board.map((digit) => SYMBOLS[digit - 1] ?? blank);
const run = (board, blank) => symbols(board, blank).join("");
const scientific = (number) => number.toExponential(6).replace("+", "+0");
const sideOf = (board) => Math.sqrt(board.length);
const rows = (cells) => inRows(cells, sideOf(cells));
const json = (value, indent) => JSON.stringify(value, undefined, indent);
const boxWidth = (board) => ({ 4: 2, 6: 3, 9: 3, 16: 4 })[sideOf(board)];

function ruled(board, blank, glue) {
  const width = boxWidth(board);
  const lines = rows(symbols(board, blank)).map((row) =>
    inRows(row, width)
      .map((part) => part.join(glue))
      .join(`${glue}|${glue}`),
  );
  const rule = lines[0].replace(/[^|]/g, "-").replaceAll("|", "+");
  return inRows(lines, sideOf(board) / width).flatMap((band, at) => (at === 0 ? band : [rule, ...band]));
}

export const sudokuLayouts = {
  plain: (boards, blank) => boards.map((board) => run(board, blank)),
  remarks: (boards, blank) => [
    "My collection",
    ...boards.map((board, at) => `${run(board, blank)} ED=${at}.5 no. ${at}`),
  ],
  "id and rating": (boards, blank) => boards.map((board, at) => `id${at * 997}  ${run(board, blank)} ${at / 4}`),
  csv: (boards, blank) => [
    "# made today",
    "id,puzzle,level",
    ...boards.map((board, at) => `${at * at},${run(board, blank)},${"x".repeat(at % 3)}`),
  ],
  quoted: (boards, blank) => [
    '"note";"puzzle"',
    ...boards.map((board, at) => `${['"a; ""b"""', "é", '"two\nlines"', '"c"'][at % 4]};"${run(board, blank)}"`),
  ],
  tabs: (boards, blank) => boards.map((board, at) => `a name ${at}\t${run(board, blank)}`),
  "one cell a column": (boards) => [
    `id,${boards[0].map((_, at) => `c${at}`).join()}`,
    ...boards.map((board, at) => `${at},${board.join()}`),
  ],
  "empty fields": (boards) => boards.map((board) => board.map((digit) => digit || "").join()),
  "minus one for a blank": (boards) => boards.map((board) => board.map((digit) => digit || -1).join()),
  "spaced cells": (boards) => boards.map((board) => board.join(" ")),
  "NumPy savetxt": (boards) => boards.map((board) => board.map(scientific).join(" ")),
  "list in a field": (boards) => ["board,n", ...boards.map((board, at) => `"${json(board)}",${at}`)],
  "titled grids": (boards, blank) =>
    boards.flatMap((board, at) => [`Grid ${at * 5}`, ...rows(symbols(board, blank)).map((row) => row.join(""))]),
  "number grids": (boards) =>
    boards.flatMap((board) => [
      ...rows(board).map((row) => row.map((digit) => String(digit).padStart(3)).join("")),
      "",
    ]),
  "unbroken grids": (boards) => boards.flatMap((board) => rows(board).map((row) => row.join())),
  "ruled grids": (boards, blank) => boards.flatMap((board) => [...ruled(board, blank, " "), ""]),
  "tight ruled grids": (boards, blank) => boards.flatMap((board) => [...ruled(board, blank, ""), ""]),
  "gaps between bands": (boards, blank) =>
    boards.flatMap((board) => [...ruled(board, blank, " ").map((line) => (line.includes("+") ? "" : line)), ""]),
  "JSON Lines": (boards) => boards.map((board) => json(rows(board))),
  "flat JSON Lines": (boards) => boards.map((board) => json(board.map((digit) => digit || null))),
  "JSON objects": (boards, blank) =>
    boards.map((board, id) => json({ id: id * 37, tags: ["a]", `b${id % 3 ? "" : '"'}`], puzzle: run(board, blank) })),
  "JSON document": (boards, blank) =>
    json(
      boards.map((board) => rows(symbols(board, blank))),
      1,
    ).split("\n"),
  "wrapped JSON": (boards) => [
    json({ size: [9, 9], puzzles: boards.map((board, id) => ({ id, board: rows(board) })), done: true }),
  ],
};

const pathOf = (grid) => [...invert(grid)];
const plus = (grid, base) => grid.map((step) => step + base);

export const tourLayouts = {
  "JSON Lines": (grids, columns, base) => grids.map((grid) => json(inRows(plus(grid, base), columns))),
  "JSON document": (grids, columns, base) =>
    json({ tours: grids.map((grid) => ({ start: [0, 0], grid: inRows(plus(grid, base), columns) })) }, 2).split("\n"),
  grids: (grids, columns, base) =>
    grids.flatMap((grid, at) => [
      `Tour ${at}:`,
      ...inRows(plus(grid, base), columns).map((row) => row.map((step) => String(step).padStart(4)).join("")),
      "",
    ]),
  "bracketed rows": (grids, columns, base) =>
    grids.flatMap((grid) => [...inRows(plus(grid, base), columns).map((row) => `[${row.join(", ")}]`), ""]),
  "flat lists": (grids, _, base) => grids.map((grid) => plus(grid, base).join(" ")),
  "flat and zero-padded": (grids, _, base) =>
    grids.map((grid) =>
      plus(grid, base)
        .map((step) => String(step).padStart(2, "0"))
        .join(),
    ),
  "ragged grids": (grids, columns, base) =>
    grids.flatMap((grid) => [...inRows(plus(grid, base), columns).map((row) => row.join(" ")), ""]),
  "flat savetxt": (grids, _, base) => grids.map((grid) => plus(grid, base).map(scientific).join()),
  "move columns": (grids, _, base) => [
    `id,${grids[0].map((__, at) => `move_${at}`).join()}`,
    ...grids.map((grid, at) => `${at},${plus(pathOf(grid), base).join()}`),
  ],
  algebraic: (grids, columns) =>
    grids.map((grid) =>
      pathOf(grid)
        .map((at) => "abcdefghijklmnopqrstuvwxyz"[at % columns] + (grid.length / columns - Math.floor(at / columns)))
        .join(" "),
    ),
  "bare pairs": (grids, columns, base) =>
    grids.map((grid) =>
      pathOf(grid)
        .map((at) => `(${Math.floor(at / columns) + base},${(at % columns) + base})`)
        .join(" "),
    ),
  coordinates: (grids, columns, base) =>
    grids.map(
      (grid) =>
        `[${pathOf(grid)
          .map((at) => `(${Math.floor(at / columns) + base}, ${(at % columns) + base})`)
          .join(", ")}]`,
    ),
};
