// What the page shows and saves, and the report as a file.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { range } from "../../src/core/lists.js";
import { parquet } from "../support/binary.js";
import { lines, pairs, spoil, sudokus, text, tours } from "../support/boards.js";
import {
  choose,
  control,
  count,
  expectStatus,
  fits,
  isFirefox,
  paste,
  PHONE,
  photograph,
  press,
  reportOf,
  saved,
  useBrowser,
} from "../support/browser.js";
import { workspace } from "../support/command.js";

const { write, read, run, json, path } = workspace();
const open = useBrowser();

test("the sample of solutions has scores and wrong ones drawn, with nothing sent anywhere", async () => {
  const page = await open();
  await press(page, "Solutions");
  await expectStatus(page, "100 records: 65 valid, 25 invalid, 10 malformed");
  expect(await reportOf(page)).toMatch(/Scores[^]*\(wasm, 1 thread\)[^]*record 1 · hasty[^]*no idea/);
  expect(await count(page, "rect.guilty")).toBe(2 * (await count(page, "svg.board")));
  expect(page.sent.filter((request) => !request.startsWith(`GET ${page.url()}`))).toEqual([]);
  await photograph(page, "page");
});

test("samples get pass@k, by any field", async () => {
  const page = await open();
  const rowsOf = (at) => page.locator(".scores").nth(at).locator("[scope=row]").allTextContents();
  await press(page, "pass@k");
  await expectStatus(page, "30 records");
  const [{ passAt }] = json(["sudoku", resolve("data/samples.jsonl")]).inputs[0].solutions;
  expect(parseFloat(await page.locator('[data-heading="pass@2"]').first().textContent())).toBeCloseTo(
    100 * passAt[2],
    0,
  );
  expect(await rowsOf(1)).toEqual(["easy", "medium", "hard"]);
  await control(page, "Totals and scores by").selectOption("source");
  await expect.poll(() => rowsOf(1)).toEqual(["app", "book"]);
});

// Firefox cannot be told to act as a printer.
test.each(isFirefox ? ["screen"] : ["screen", "print"])(
  "long names hide no score on a narrow %s, and one in 2,000 is not 0%%",
  async (media) => {
    const [[puzzle, solution]] = pairs(1);
    const names = ["answer_".padEnd(120, "of_a_very_large_model_"), "answers"];
    const records = range(2000).map((at) => ({
      puzzle,
      [names[0]]: at ? spoil(solution) : solution,
      answers: Array(16).fill(solution),
    }));
    const page = await open(media === "print" ? { viewport: { width: 700, height: 900 } } : PHONE);
    await choose(page, write("long.jsonl", text(records.map((record) => JSON.stringify(record)))));
    await expectStatus(page, "2,000 records: 1 valid");
    if (media === "print") await page.emulateMedia({ media });
    const edges = await page
      .locator(".scores td")
      .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
    expect(Math.max(...edges)).toBeLessThan(page.viewportSize().width);
    expect(await page.locator(".scores").innerText()).toContain("1 (<0.1%)");
    await photograph(page, `scores-${media}`);
  },
);

test("puzzles are rated, and a killer is drawn with its cages", async () => {
  const page = await open();
  await press(page, "Puzzles");
  await expectStatus(page, "200 records");
  expect(await reportOf(page)).toMatch(/Difficulty\s+easy\s+\d+/);
  await press(page, "Killers");
  await expectStatus(page, "3 records: 2 valid, 1 invalid");
  expect([await count(page, "path.cage"), await count(page, "text.sum")]).toEqual([15, 15]);
});

test("a record's rules are drawn, with the broken one marked", async () => {
  const page = await open();
  await paste(page, readFileSync("data/variants.jsonl", "utf8"));
  await expectStatus(page, "3 records: 2 valid, 1 invalid");
  expect(await reportOf(page)).toMatch(/must rise[^]*thermometer, anti-king/);
  expect(await count(page, ".rule.broken path.thick")).toBe(1);
});

test("cages for every board are typed as JSON", async () => {
  const page = await open();
  await paste(page, "1234341221434321");
  await page.getByText("More rules").click();
  await control(page, "Killer cages").fill('[{"sum": 4, "cells": [0, 1]}]');
  await expectStatus(page, "1 invalid");
  expect(await reportOf(page)).toContain("wrong-sum");
});

test.each([
  ["models.csv", () => readFileSync("data/models.csv"), "valid.csv"],
  ["puzzles.npy", () => readFileSync("data/puzzles.npy"), "valid.npy"],
  ["shard.parquet", () => parquet({ puzzle: lines(9, { corrupt: 0.5 }) }), "valid.parquet"],
])("the downloads of %s are the command's files", async (name, content, valid) => {
  const page = await open();
  await choose(page, write(name, content()));
  await expectStatus(page, /records: /);
  run(`sudoku ${name} --report findings.jsonl --results results.csv --valid ${valid}`);
  for (const [what, file] of [
    ["findings", "findings.jsonl"],
    ["results", "results.csv"],
    ["valid records", valid],
  ])
    expect(await saved(page, what)).toEqual([file, read(file, null)]);
});

test("the valid records of files with different headers are saved as text", async () => {
  const [puzzle] = lines(1);
  const page = await open();
  await choose(page, [write("a.csv", `id,puzzle\n1,${puzzle}\n`), write("b.csv", `puzzle,id\n${puzzle},2\n`)]);
  await expectStatus(page, "2 records");
  run("sudoku a.csv b.csv --valid valid.txt");
  expect(await saved(page, "valid records")).toEqual(["valid.txt", read("valid.txt", null)]);
});

test("some findings of each code are shown, with a filter and more to come", async () => {
  const page = await open();
  const codes = () => page.locator("article .code").allTextContents();
  await paste(page, text([...lines(40).map(spoil), "12345"]));
  await expectStatus(page, "41 records");
  expect(await codes()).toEqual([...Array(23).fill("duplicate-digit"), "wrong-length"]);
  await press(page, "Show more");
  expect([(await codes()).length, await page.getByText("Show more").isVisible()]).toEqual([41, false]);
  await press(page, "wrong-length (1)");
  expect(await codes()).toEqual(["wrong-length"]);
});

test.each([
  ["16x16 Sudoku", text(sudokus(3, { size: 16, corrupt: 1 }).map(String))],
  ["20x20 tours", text(tours(3, [20, 20], { corrupt: 1 }).map((tour) => JSON.stringify(tour)))],
])("on a phone, %s can be read", async (name, content) => {
  const page = await open(PHONE);
  await paste(page, content);
  await expectStatus(page, "3 records: 0 valid");
  await page.getByText("Size and reading").click();
  const sizes = await page
    .locator("svg:visible text")
    .evaluateAll((texts) => texts.map((each) => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a));
  expect([await fits(page), await count(page, "svg:visible"), Math.min(...sizes) > 9]).toEqual([true, 3, true]);
  await photograph(page, name);
});

function reportFile() {
  write("mixed.txt", text([lines(1, { unique: true })[0].replace(/\d/, "."), "12345", `q${lines(1)[0].slice(1)}`]));
  const inputs = [resolve("data/puzzles.txt"), "mixed.txt", resolve("data/grids-16x16.txt")];
  run(["sudoku", ...inputs, "--unique", "--html", "report.html"]);
  return pathToFileURL(path("report.html")).href;
}

test("the report is one file that asks for nothing, at any width", async () => {
  const url = reportFile();
  const page = await open({ url });
  expect(await page.locator("main").innerText()).toMatch(
    /What was checked[^]*Faults by code[^]*Clues[^]*multiple-solutions/,
  );
  await photograph(page, "report");
  await page.setViewportSize(PHONE.viewport);
  expect([page.sent.filter((request) => request !== `GET ${url}`), await fits(page)]).toEqual([[], true]);
});

// Firefox cannot be told to act as a printer, or as a dark screen.
test.skipIf(isFirefox)("a dark report prints light, with its bars, and with no card in a grid", async () => {
  const page = await open({ url: reportFile(), colorScheme: "dark" });
  const styleOf = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((each, key) => getComputedStyle(each)[key], name);
  expect(await styleOf("body", "backgroundColor")).toBe("rgb(21, 23, 26)");
  await page.emulateMedia({ media: "print" });
  expect([
    await styleOf("body", "backgroundColor"),
    await styleOf(".bars div", "printColorAdjust"),
    await styleOf(".cards", "display"),
    await styleOf("article", "breakInside"),
  ]).toEqual(["rgb(255, 255, 255)", "exact", "block", "avoid"]);
});

test.skipIf(isFirefox)("a sheet prints four puzzles to a page, and the solutions on a page of their own", async () => {
  run("generate sudoku --make kropki --count 8 --seed 1 -o sheet.html");
  const page = await open();
  await page.goto(pathToFileURL(path("sheet.html")).href);
  for (const format of ["A4", "Letter"])
    expect(
      Buffer.from(await page.pdf({ format }))
        .toString("latin1")
        .match(/\/Type \/Page\b/g),
    ).toHaveLength(3);
});
