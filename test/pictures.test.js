// What is drawn of a failure, in the terminal and in the report.
import { expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { lines, spoil, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { write, read, run } = workspace();

test("a common code hides no rare one in the report", () => {
  write("many.txt", text([...lines(40).map(spoil), "12345"]));
  run("sudoku many.txt --html many.html");
  const codes = [...read("many.html").matchAll(/class="code">([\w-]+)/g)].map(([, code]) => code);
  expect(codes).toEqual([...Array(23).fill("duplicate-digit"), "wrong-length"]);
  expect(read("many.html")).toContain("24 of 41 findings");
});

test.each([1, 11, 12, 29, 899])("a cropped board shows both marked cells, the second at %i", (second) => {
  write("large.jsonl", `[${range(900).with(second, 0)}]\n`);
  const { stdout } = run("tour large.jsonl --form grid --base 0 --html large.html");
  expect(stdout.match(/\[ *0\]/g)).toHaveLength(2);
  const figures = read("large.html").match(/<figure.*?<\/figure>/g);
  expect(figures.map((figure) => figure.match(/class="guilty"/g).length)).toEqual([2, 2]);
});

test("a tour of chess squares is explained and drawn in their names", () => {
  const [path] = tours(1, [8, 8], { form: "path" });
  const names = path.map((square) => "abcdefgh"[square % 8] + (8 - Math.floor(square / 8)));
  const swapped = names.with(1, names[2]).with(2, names[1]);
  write("chess.txt", text([names, swapped, names.with(5, "a8"), names.toReversed()].map((tour) => tour.join(" "))));
  const { stdout } = run("tour chess.txt --html chess.html");
  expect(stdout).toContain(`a8 to ${names[2]}, is not a knight's move`);
  expect(stdout).toContain("a8 is visited twice");
  expect(stdout).toContain(`the tour starts at ${names.at(-1)}, not at a8`);
  const axes = [...read("chess.html").matchAll(/class="axis"[^>]*>(\w)/g)].map(([, name]) => name);
  expect(axes.slice(0, 16).join("")).toBe("87654321abcdefgh");
});
