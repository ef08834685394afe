// Two models' answers to some puzzles, and their scores worked out from the text alone.
import { countOf, range } from "../../src/core/lists.js";
import { pairs } from "./boards.js";

const swap = (line, at) => line.slice(0, at) + ((line[at] % 9) + 1) + line.slice(at + 1);

/** `good` is wrong in one cell now and then. `poor` is right, cut, an echo, or has a strange cell. */
export const models = (count) =>
  pairs(count, { clues: 30 }).map(([puzzle, label], at) => ({
    id: `q${at}`,
    puzzle,
    label,
    good: at % 3 === 1 ? swap(label, (at * 7) % 81) : label,
    poor: [label, label.slice(0, 60), puzzle, `${label.slice(0, 80)}!`][at % 4],
  }));

export function marksOf({ puzzle, label }, answer) {
  const isRight = (cell) => answer.length === 81 && answer[cell] === label[cell];
  const blanks = range(81).filter((cell) => puzzle[cell] === ".");
  return { exact: answer === label, cells: countOf(range(81), isRight), blanks: countOf(blanks, isRight) };
}

export function scoreOf(rows, field) {
  const marks = rows.map((row) => marksOf(row, row[field]));
  const total = (key) => marks.reduce((sum, each) => sum + each[key], 0);
  const [exact, cellsRight, blanksRight] = ["exact", "cells", "blanks"].map(total);
  return {
    correct: exact,
    compared: rows.length,
    exact,
    cellsRight,
    cells: 81 * rows.length,
    blanksRight,
    blanks: 51 * rows.length,
  };
}

export const csv = (rows, names = Object.keys(rows[0])) =>
  [names, ...rows.map((row) => names.map((name) => row[name]))].map((row) => `${row.join()}\n`).join("");

export const jsonl = (rows, names) => rows.map((row) => `${JSON.stringify(row, names)}\n`).join("");

export const parsed = (jsonLines) =>
  jsonLines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
