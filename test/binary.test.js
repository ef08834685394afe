import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { checkFiles } from "../src/node/index.js";
import { npy, parquet, rawNpy, zip } from "./support/binary.js";
import { portablePlatform } from "../src/io/source.js";
import { lines, pairs, spoil, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { boardsIn, check, chunked, faultsIn } from "./support/streams.js";

const { write, json } = workspace();
const boards = sudokus(30);
const checkFile = (content, options) => checkFiles([write("input", content)], { kind: "sudoku", ...options });

describe(".npy", () => {
  test.each(["|u1", "|i1", "<i2", ">u2", "<i4", ">i4", "<u8", ">i8", "<f4", "<f8"])(
    "%s in either order and shape",
    async (type) => {
      for (const [shape, isFortran] of [
        [[30, 81], false],
        [[30, 9, 9], false],
        [[30, 81], true],
        [[30, 9, 9], true],
      ]) {
        expect(await boardsIn(npy(boards.flat(), shape, type, isFortran), {}, [100])).toEqual(boards);
      }
    },
  );

  test.each(["<f2", ">f2"])("%s is read, and what is no digit is named", async (type) => {
    const digits = [0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0x4880];
    const halves = (words) => {
      const bytes = Buffer.from(Uint16Array.from(words).buffer);
      return rawNpy(type === ">f2" ? bytes.swap16() : bytes, [30, 81], type);
    };
    const words = boards.flat().map((cell) => digits[cell]);
    expect(await boardsIn(halves(words))).toEqual(boards);
    [0x3e00, 0xc000, 0x7bff, 0x0200, 0x7c00].forEach((word, board) => (words[board * 81] = word));
    const { findings } = await check(halves(words));
    expect(findings.map(({ message }) => Number(message.match(/holds (\S+),/)[1]))).toEqual([
      1.5,
      -2,
      65504,
      2 ** -15,
      Infinity,
    ]);
  });

  test("one board, and tours from 1", async () => {
    for (const shape of [[81], [9, 9]]) expect(await boardsIn(npy(boards[0], shape))).toEqual([boards[0]]);
    const grids = tours(3, [16, 17]);
    expect(
      await boardsIn(
        npy(
          grids.flat().map((step) => step + 1),
          [3, 16, 17],
          "<i2",
        ),
        { kind: "tour" },
      ),
    ).toEqual(grids);
  });

  test("values out of range are named as they are", async () => {
    const { findings } = await check(
      npy(
        boards
          .flat()
          .with(0, 261)
          .with(81, -1)
          .with(162, 2 ** 32),
        [30, 81],
        "<i8",
      ),
    );
    expect(findings.map(({ message, line }) => [message.match(/holds (\S+),/)[1], line])).toEqual([
      ["261", undefined],
      ["-1", undefined],
      ["4294967296", undefined],
    ]);
  });

  test.each([
    [npy(boards.flat(), [31, 81]), /truncated/],
    [npy(boards.flat(), [30, 81], "|u1", true).subarray(0, -9), /truncated/],
    [npy(boards.flat(), [29, 81]), /more data/],
    [npy(boards.flat(), [3, 10, 9, 9]), /shape/],
    [npy(boards.flat(), [30, 3, 27]), /shape/],
    [npy([], [0, 81]), /empty/],
    [npy([], [1, 81], "<U9"), /must be numbers/],
  ])("refusal %#", async (content, reason) => {
    await expect(check(content)).rejects.toThrow(reason);
  });

  test("a solution file pairs by position, across layouts and batches", async () => {
    const both = sudokus(15_000, { withSolution: true });
    const inputs = npy(
      both
        .filter((_, at) => at % 2 === 0)
        .flat()
        .map((digit) => digit + 1),
      [15_000, 81],
      "<i4",
    );
    const labels = both.filter((_, at) => at % 2).map((board) => board.map((digit) => digit + 1).join(" "));
    const findings = [];
    const pairWith = (rows) =>
      checkFile(inputs, {
        offset: 1,
        solutionFile: write("labels", text(rows)),
        onFinding: (finding) => findings.push(finding),
      });
    expect((await pairWith(labels.with(14_000, labels[0]).with(7, "2 3"))).inputs[0].solutions[0].correct).toBe(14_998);
    expect(faultsIn({ findings })).toEqual(["8 wrong-length", "14001 clue-changed"]);
    for (const rows of [labels.slice(1), [...labels, labels[0]]])
      expect((await pairWith(rows)).errors[0].message).toMatch(/unequal lengths/);
  });

  test("each solution file gets a score, and an offset is for the arrays among them", async () => {
    const both = pairs(4);
    const tokens = npy(
      both.flatMap(([puzzle]) => Array.from(puzzle, (digit) => (Number(digit) || 0) + 1)),
      [4, 81],
    );
    const right = both.map(([, solution]) => solution);
    const solutionFile = [write("wrong", text(right.with(1, right[0]))), write("right", text(right))];
    const { inputs } = await checkFile(tokens, { offset: 1, solutionFile });
    expect(inputs[0].solutions.map(({ correct }) => correct)).toEqual([3, 4]);
    const table = write("table", text(["solution,prediction", ...right.map((each) => `${each},${right[0]}`)]));
    expect((await checkFile(tokens, { offset: 1, solutionFile: table })).inputs[0].solutions).toEqual([
      { field: `${table}:solution`, correct: 4 },
      { field: `${table}:prediction`, correct: 1 },
    ]);
    expect((await checkFile(text(right), { offset: 1, solutionFile: solutionFile[1] })).valid).toBe(0);
  });
});

describe("Parquet", () => {
  test("a column of nulls is no damage under LZ4", async () => {
    // One sequence of literals, whose length spills into further bytes.
    const LZ4_RAW = (bytes) => {
      const spilt = bytes.length - 15;
      const length = spilt < 0 ? [] : [...Array(Math.floor(spilt / 255)).fill(255), spilt % 255];
      return Uint8Array.from([Math.min(bytes.length, 15) << 4, ...length, ...bytes]);
    };
    const columnData = [
      { name: "puzzle", data: lines(3) },
      { name: "note", data: [null, null, null], type: "INT32", encoding: "RLE_DICTIONARY" },
    ];
    const file = parquetWriteBuffer({ columnData, codec: "LZ4_RAW", compressors: { LZ4_RAW } });
    expect((await check(Buffer.from(file))).valid).toBe(3);
  });

  test("string columns, over several row groups, from a pipe", () => {
    const rows = pairs(20);
    const input = parquet({
      id: range(20),
      solution: rows.map((row) => row[1]).with(9, null),
      puzzle: rows.map((row) => row[0]),
    });
    expect(json("sudoku", { input })).toMatchObject({
      valid: 19,
      codes: { "bad-record": 1 },
      inputs: [{ layout: "parquet", solutions: [{ field: "solution", correct: 19 }] }],
    });
  });

  test("two columns of one name are both read, and so are bytes", async () => {
    const [[puzzle, solution]] = pairs(1);
    const columnData = [
      { name: "puzzle", data: [Buffer.from(puzzle)], type: "BYTE_ARRAY" },
      { name: "guess_a", data: [solution] },
      { name: "guess_b", data: [spoil(solution)] },
    ];
    const twins = Buffer.from(
      Buffer.from(parquetWriteBuffer({ columnData })).toString("latin1").replaceAll("guess_b", "guess_a"),
      "latin1",
    );
    expect((await check(twins)).findings).toMatchObject([{ field: "guess_a.1", code: "duplicate-digit" }]);
  });

  test("a column of a type that the library refuses is passed over", async () => {
    const schema = [
      { name: "root", num_children: 2 },
      { name: "took", type: "FIXED_LEN_BYTE_ARRAY", type_length: 12, converted_type: "INTERVAL" },
      { name: "puzzle", type: "BYTE_ARRAY", converted_type: "UTF8" },
    ].map((element) => ({ repetition_type: "REQUIRED", ...element }));
    const columnData = [
      { name: "took", data: [new Uint8Array(12)] },
      { name: "puzzle", data: lines(1) },
    ];
    expect((await check(Buffer.from(parquetWriteBuffer({ columnData, schema })))).valid).toBe(1);
  });

  test("two files joined are damage, and so are solutions that became floats", async () => {
    const [good, bad] = [lines(9), lines(9).map(spoil)].map((puzzle) => parquet({ puzzle }));
    await expect(check(Buffer.concat([good, bad]))).rejects.toMatchObject({ code: "damaged" });
    const [puzzle, guess] = [pairs(3).map(([each]) => each), pairs(3).map(([, each]) => Number(each))];
    const rows = puzzle.map((each, at) => ({ puzzle: each, guess: guess[at] }));
    const columnData = [
      { name: "puzzle", data: puzzle },
      { name: "guess", data: guess, type: "DOUBLE" },
    ];
    const tables = [
      Buffer.from(parquetWriteBuffer({ columnData })),
      text(rows.map((row) => JSON.stringify(row))),
      text(["puzzle,guess", ...rows.map(Object.values)]),
    ];
    for (const table of tables) expect((await check(table)).malformed).toBe(3);
  });

  test("lists, and one column a move", async () => {
    expect(await boardsIn(parquet({ board: boards }))).toEqual(boards);
    const paths = tours(9, [5, 5], { form: "path" });
    const columns = Object.fromEntries(range(25).map((step) => [`move_${step}`, paths.map((path) => path[step])]));
    expect(await boardsIn(parquet(columns), { kind: "tour" })).toEqual(tours(9, [5, 5]));
  });
});

describe("containers", () => {
  const content = text(lines(2000));

  test("every data file of a zip is an input", async () => {
    const archive = zip({
      "README.md": "One board a line, 81 cells each.",
      "notes.txt": "hello",
      "a/one.txt": content,
      "two.gz": gzipSync(spoil(lines(1)[0])),
      "three.npy": npy(boards.flat(), [30, 81]),
    });
    const summary = json("sudoku", { input: archive });
    expect(summary).toMatchObject({
      records: 2031,
      invalid: 1,
      complete: true,
      skippedFiles: ["stdin/README.md", "stdin/notes.txt"],
    });
    expect(summary.inputs.map(({ name }) => name)).toEqual(["stdin/a/one.txt", "stdin/two.gz", "stdin/three.npy"]);
    expect((await checkFile(zip({ "notes.txt": "hello" }))).errors[0].code).toBe("no-boards");
  });

  test("no data file of a zip is passed over, for its name or because it cannot be read", async () => {
    const summary = await checkFile(
      zip({ "./one.txt": content, "licensed.txt": content, "header.csv": "id,puzzle\n1,lost\n" }),
    );
    expect(summary).toMatchObject({
      records: 4000,
      skippedFiles: [],
      errors: [{ input: expect.stringMatching(/header.csv$/) }],
    });
  });

  test("a changed byte that leaves the boards valid is caught by the checksum", async () => {
    const archive = zip({ one: content }, true);
    archive[archive.indexOf(content.slice(820, 900)) + content.slice(820).search(/\d/)] = 46;
    expect(await checkFile(archive)).toMatchObject({
      invalid: 0,
      complete: false,
      errors: [{ message: expect.stringMatching(/CRC/) }],
    });
  });

  test("members that the directory leaves out are damage", async () => {
    const undercounted = zip({ one: content, two: spoil(lines(1)[0]) });
    undercounted.writeUInt32LE(0x10001, undercounted.length - 14);
    const joined = Buffer.concat([zip({ one: content }, true), zip({ one: spoil(content) }, true)]);
    for (const archive of [undercounted, joined])
      expect((await checkFile(archive)).errors).toMatchObject([{ message: expect.stringMatching(/not account for/) }]);
  });

  test.each([[[1]], [[5, 2]], [[Infinity]]])("a browser's gunzip finds members in chunks of %j", async (lengths) => {
    // The stored member holds the start of another, which is no end.
    const parts = [Buffer.from("one"), Buffer.alloc(0), Buffer.concat([Buffer.from("two"), gzipSync("three")])];
    const whole = Buffer.concat(parts.map((part) => gzipSync(part, { level: 0 })));
    const unpacked = async (bytes) => {
      const chunks = [];
      for await (const chunk of portablePlatform.gunzip(chunked(bytes, lengths))) chunks.push(chunk);
      return Buffer.concat(chunks);
    };
    expect(await unpacked(whole)).toEqual(Buffer.concat(parts));
    await expect(unpacked(whole.subarray(0, -1))).rejects.toThrow(/./);
  });

  test("gzip members follow one another, and none is dropped", async () => {
    const member = gzipSync(content);
    expect(await checkFile(Buffer.concat([member, member, Buffer.alloc(50)]))).toMatchObject({
      valid: 4000,
      complete: true,
    });
    for (const zeros of [1, 5 << 20])
      await expect(check(Buffer.concat([member, Buffer.alloc(zeros), member]), {}, [1 << 16])).rejects.toMatchObject({
        code: "damaged",
      });
  });

  test.each([
    ["gzip", gzipSync(content)],
    ["zip", zip({ one: content })],
    ["npy", npy(boards.flat(), [30, 81])],
    ["Parquet", parquet({ puzzle: lines(30) })],
  ])("a truncated or mutated %s never crashes, and is never a shorter pass", async (_, whole) => {
    const { records } = await checkFile(whole);
    const random = new Random(1);
    for (const __ of range(25)) {
      expect((await checkFile(whole.subarray(0, 4 + random.below(whole.length - 4)))).complete).toBe(false);
      const mutated = Buffer.from(whole);
      mutated[random.below(whole.length)] ^= 1 << random.below(8);
      const summary = await checkFile(mutated);
      expect(!summary.complete || summary.valid < summary.records || summary.records === records).toBe(true);
    }
  });
});
