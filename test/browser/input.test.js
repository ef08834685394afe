// How boards get into the page.
import { appendFileSync, mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { inRows } from "../../src/core/lists.js";
import { npy, zip } from "../support/binary.js";
import { lines, pairs, spoil, sudokus, text, tours } from "../support/boards.js";
import {
  choose,
  control,
  count,
  expectStatus,
  isFirefox,
  isInSight,
  paste,
  PHONE,
  press,
  reportOf,
  transfer,
  useBrowser,
} from "../support/browser.js";
import { workspace } from "../support/command.js";

const { write, path } = workspace();
const open = useBrowser();
const [five, seven] = [text(lines(5)), text(lines(7))];
const members = Buffer.concat([gzipSync(five), gzipSync(""), gzipSync(seven)]);

test.each([
  ["gzip", gzipSync(five), /5 valid/],
  ["gzip in several members", members, /^12 records: 12 valid/],
  ["gzip whose last member is cut", members.subarray(0, -3), /truncated or corrupt/],
  ["gzip with zeros between members", Buffer.concat([gzipSync(five), Buffer.alloc(4), gzipSync(seven)]), /corrupt/],
  ["Parquet", parquetWriteBuffer({ columnData: [{ name: "puzzle", data: lines(6) }] }), /6 valid/],
  ["zip", zip({ "README.md": "Boards.", "../a.txt": seven, "b.gz": members }, true), /19 valid/],
  [".npz", zip({ "seed.npy": npy([1], []), "x.npy": npy(sudokus(8).flat(), [8, 81]) }, true), /8 valid/],
  [
    "a changed zip",
    Buffer.from(
      zip({ a: seven }, true)
        .toString("latin1")
        .replace(/\.(?=[\d.]{70})/, "0"),
      "latin1",
    ),
    /CRC/,
  ],
  ["two zips joined", Buffer.concat([zip({ a: seven }), zip({ b: seven })]), /not account for/],
  ["nothing", "hello", /no records/],
])("a dropped file of %s", async (_, bytes, status) => {
  const page = await open();
  await transfer(page, "drop", [["dropped", bytes]]);
  await expectStatus(page, status);
});

test("several files are all checked, whether dropped or chosen", async () => {
  const page = await open();
  const files = [
    ["a.txt", five],
    ["b.txt", text(lines(2).map(spoil))],
  ];
  await transfer(page, "drop", files);
  await expectStatus(page, "7 records: 5 valid, 2 invalid");
  await choose(
    page,
    [...files, ["c.txt", seven]].map((file) => write(...file)),
  );
  await expectStatus(page, "14 records: 12 valid, 2 invalid");
  await transfer(page, "drop", [files[0], ["tours.txt", text(tours(3).map(String))]]);
  await expectStatus(page, "tours.txt: this holds knight's tours");
});

// Firefox cannot be driven to pick or drop a folder.
test.skipIf(isFirefox)("a folder is read at any depth, whether chosen or dropped", async () => {
  mkdirSync(path("shards/train"), { recursive: true });
  write("shards/README.md", "Boards.");
  for (let shard = 0; shard < 120; shard++) write(`shards/train/${shard}.txt`, text(lines(2)));
  write("shards/wrong.txt", text(lines(1).map(spoil)));
  const verdict = "241 records: 240 valid, 1 invalid, 0 malformed";

  const chosen = await open();
  const [picker] = await Promise.all([chosen.waitForEvent("filechooser"), chosen.getByText("a folder").click()]);
  await picker.setFiles(path("shards"));
  await expectStatus(chosen, verdict);
  expect(await reportOf(chosen)).toContain("shards/README.md: skipped");

  const dropped = await open();
  const session = await dropped.context().newCDPSession(dropped);
  const data = { items: [], files: [path("shards")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 250, data });
  await expectStatus(dropped, verdict);
});

test("a spreadsheet's cells are pasted as text, though a picture comes with them", async () => {
  const page = await open();
  const cells = text(inRows(sudokus(1)[0], 9).map((row) => row.join("\t")));
  await transfer(page, "paste", [["image.png", "\x89PNG\r\n\x1a\n", "image/png"]], cells);
  await expectStatus(page, "1 record: 1 valid");
  expect(await page.locator("#pasted").inputValue()).toBe(cells);
  const rowsInSight = (box) => Math.floor((10 * box.clientHeight) / box.scrollHeight);
  expect(await page.locator("#pasted").evaluate(rowsInSight)).toBeGreaterThanOrEqual(9);
});

test("the page tells Sudoku from tours, until the user says otherwise", async () => {
  const page = await open();
  await paste(page, text(tours(3).map(String)));
  await expectStatus(page, "3 records: 3 valid");
  expect(await control(page, "Closed").isVisible()).toBe(true);
  await paste(page, text(sudokus(2, { size: 16 }).map(String)));
  await expectStatus(page, "2 records: 2 valid");
  await choose(page, write("tours.txt", text(tours(4).map(String))));
  await expectStatus(page, "4 records: 4 valid");
  await control(page, "Sudoku").check();
  await expectStatus(page, "this holds knight's tours, not Sudoku boards: use “Kind: Knight's tour”");
  await press(page, "Kind: Knight's tour");
  await expectStatus(page, "4 records: 4 valid");
});

test("a grid with spaces for blanks, bars, and a blank line between its bands is one board", async () => {
  const rows = inRows(sudokus(1)[0], 9).map((row) =>
    inRows(row, 3)
      .map((box) => box.map((digit) => digit || " ").join(" "))
      .join(" | "),
  );
  const page = await open();
  await paste(
    page,
    inRows(rows, 3)
      .map((band) => text(band))
      .join("\n"),
  );
  await expectStatus(page, "1 record: 1 valid");
});

test("a path of numbers has its bad move marked", async () => {
  const [squares] = tours(1, [8, 8], { form: "path" });
  [squares[20], squares[41]] = [squares[41], squares[20]];
  const page = await open();
  await paste(page, squares.join(" "));
  await expectStatus(page, "1 invalid");
  expect([await reportOf(page), await count(page, "path.bad-move")]).toEqual([
    expect.stringContaining("step 19 to 20"),
    1,
  ]);
});

const gridOf = (cells, width) => text(inRows(cells, width).map((row) => row.join(" ")));
const faulty = {
  Sudoku: [gridOf(sudokus(1, { corrupt: 1 })[0], 9), "duplicate-digit"],
  "Sudoku on a line": [lines(1, { corrupt: 1 })[0], "duplicate-digit"],
  tour: [
    gridOf(
      tours(1)[0].map((step) => (step === 30 ? 12 : step)),
      8,
    ),
    "repeated-value",
  ],
};
const earlier = {
  nothing: async () => {},
  tours: (page) => choose(page, "data/tours.jsonl").then(() => expectStatus(page, "100 records")),
  puzzles: (page) => choose(page, "data/puzzles.txt").then(() => expectStatus(page, "200 records")),
  async "a table"(page) {
    await control(page, "Table").check();
    await control(page, "Key columns").fill("day,period,teacher");
    await choose(page, "data/timetable.csv");
    await expectStatus(page, "16 records");
  },
};

test.each(Object.keys(earlier).flatMap((before) => Object.keys(faulty).map((kind) => [before, kind])))(
  "after %s, a faulty %s has both its cells marked",
  async (before, kind) => {
    const page = await open();
    await earlier[before](page);
    await paste(page, faulty[kind][0]);
    await expectStatus(page, "1 record: 0 valid, 1 invalid");
    expect([await page.locator(".code").textContent(), await count(page, "rect.guilty")]).toEqual([faulty[kind][1], 2]);
  },
);

test("it works by keyboard alone, and pasted markup stays text", async () => {
  const page = await open();
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 50 && (await count(page, `${selector}:focus`)) === 0; presses++)
      await page.keyboard.press("Tab");
  };
  await paste(page, text(["<img src=x>,n", ...lines(2).map((line) => `${line},1`), "<img src=y>,2"]));
  await tabTo("[name=complete]");
  await page.keyboard.press("Space");
  await tabTo("#check");
  await page.keyboard.press("Enter");
  await expectStatus(page, "3 records: 0 valid, 2 invalid, 1 malformed");
  expect(await count(page, "#report img")).toBe(0);
  expect(await reportOf(page)).toMatch(/<img src=x>[^]*<img src=y>/);
});

test("boards amid text are read with the form's reading options", async () => {
  const page = await open();
  const boards = [9, 4].flatMap((size) => pairs(1, { size })[0]).map((line) => line.replaceAll(".", "o"));
  await paste(page, text(boards.map((line) => `<board cells="${line}"/>`)));
  await page.getByText("Size and reading").click();
  await control(page, "Size").fill("any");
  await control(page, "Blank").fill("o");
  await control(page, "Layout").selectOption("text");
  await control(page, "Pair each two boards").check();
  await expectStatus(page, "2 records: 2 valid, 0 invalid, 0 malformed");
});

test("on a phone, a 1 GB file shows its progress, can be cancelled, and finishes", async () => {
  const block = Buffer.from(text(lines(1000)).repeat(100));
  const file = write("huge.txt", text([spoil(lines(1)[0])]));
  for (let times = 0; times < 125; times++) appendFileSync(file, block);
  const page = await open(PHONE);
  await choose(page, file);
  await expectStatus(page, /so far/);
  for (const id of ["progress", "cancel", "status"]) expect(await isInSight(page.locator(`#${id}`)), id).toBe(true);
  await press(page, "Cancel");
  await expectStatus(page, "Cancelled.");
  await press(page, "Check");
  await expectStatus(page, "12,500,001 records: 12,500,000 valid, 1 invalid, 0 malformed", { timeout: 150_000 });
});
