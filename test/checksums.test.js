// Each checksum that a Parquet file carries is verified.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "./support/command.js";

const { write, read, run, json } = workspace();
const fixture = (name) => readFileSync(`test/fixtures/checksums/${name}.parquet`);
const flipped = (bytes, at) => Uint8Array.from(bytes).with(at, bytes[at] ^ 1);
const damaged = { errors: [{ code: "damaged", message: expect.stringContaining("checksum") }] };

test.each(["pages", "v2"])("a flipped bit in %s is damage, in a column that is read or not", (name) => {
  const bytes = fixture(name);
  write("whole.parquet", bytes);
  expect(json("sudoku whole.parquet")).toMatchObject({ valid: 4, errors: [] });
  for (const mark of ["123456789", "second"]) {
    write("in.parquet", flipped(bytes, bytes.indexOf(mark)));
    for (const more of ["", " --ignore id"]) expect(json(`sudoku in.parquet${more}`)).toMatchObject(damaged);
  }
});

test("so is a gzip page that does not match its own checksum", () => {
  const bytes = fixture("gzip");
  write("whole.parquet", bytes);
  expect(json("sudoku whole.parquet")).toMatchObject({ valid: 4, errors: [] });
  // A member ends with its checksum and its length: here that of one board, and of the four bytes before it.
  write("in.parquet", flipped(bytes, bytes.indexOf(Buffer.of(85, 0, 0, 0)) - 1));
  expect(json("sudoku in.parquet")).toMatchObject(damaged);
});

test("a split's pages have checksums too", () => {
  write("whole.parquet", fixture("gzip"));
  run("sudoku whole.parquet --valid good.parquet");
  const bytes = read("good.parquet", null);
  write("in.parquet", flipped(bytes, bytes.indexOf("second")));
  expect([json("sudoku good.parquet").valid, json("sudoku in.parquet")]).toMatchObject([4, damaged]);
});
