// The package as others get it, outside the checkout.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { parquetWriteBuffer } from "hyparquet-writer";
import { beforeAll, describe, expect, test } from "vitest";
import { zip } from "./support/binary.js";
import { lines, text } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { folder, path, write } = workspace();
const sh = (command, cwd = ".") => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
const tarball = path(`gridcheck-${JSON.parse(readFileSync("package.json", "utf8")).version}.tgz`);

beforeAll(() => {
  sh(`npm pack --pack-destination "${folder}"`);
  write("boards.parquet", Buffer.from(parquetWriteBuffer({ columnData: [{ name: "puzzle", data: lines(7) }] })));
  write("many.zip", zip({ "many.txt": text(lines(100, { unique: true })).repeat(1000) }));
});

test("publint and attw pass", () => {
  expect(sh(`npx publint run "${tarball}" --strict`)).toMatch(/All good/);
  // The package is ESM, and a .wasm file has no types.
  expect(() => sh(`npx attw "${tarball}" --profile esm-only --exclude-entrypoints gridcheck.wasm`)).not.toThrow();
});

describe.each([
  ["a tarball", tarball],
  ["a git URL", `git+file://${resolve(".")}`],
])("installed from %s", (name, source) => {
  const project = path(name.replaceAll(" ", "-"));
  const inProject = (file, content) => write(`${name.replaceAll(" ", "-")}/${file}`, content);

  beforeAll(() => {
    mkdirSync(project);
    inProject("package.json", JSON.stringify({ type: "module", private: true }));
    sh(`npm install --no-audit --no-fund "${source}"`, project);
  });

  test("the command reads Parquet and zip, on threads", () => {
    expect(JSON.parse(sh("npx gridcheck sudoku ../boards.parquet --json", project))).toMatchObject({
      valid: 7,
      engine: "wasm",
    });
    expect(JSON.parse(sh("npx gridcheck sudoku ../many.zip --unique --threads 2 --json", project))).toMatchObject({
      valid: 100_000,
      threads: 2,
    });
  });

  test("every other command works", () => {
    const gridcheck = (words) => sh(`npx gridcheck ${words}`, project);
    gridcheck("generate sudoku --count 5 --difficulty easy --with-solution -o made.csv");
    gridcheck("generate tour --count 4 -o tours.jsonl");
    inProject("plan.json", gridcheck("sniff sudoku made.csv"));
    gridcheck("sudoku made.csv --plan plan.json --rate --html report.html --results rows.parquet");
    gridcheck("convert sudoku made.csv --to npy -o made.npy");
    expect(gridcheck("solve made.npy")).toMatch(/^(?:\d{81}\n){5}$/);
    expect(gridcheck("tour tours.jsonl --results rows.csv")).toContain("4 valid");
    expect(gridcheck("table rows.parquet --key record")).toContain("5 valid");
    gridcheck("generate sudoku --make killer --count 2 -o pack.jsonl");
    gridcheck("convert sudoku pack.jsonl --to link -o links.txt");
    expect(gridcheck("check links.txt --unique")).toContain("2 valid");
    expect(gridcheck("convert sudoku pack.jsonl --to html")).toContain("Solutions");
    gridcheck("convert sudoku made.csv --augment 1 -o made.npz");
    expect(gridcheck("check made.npz")).toContain("10 valid");
    expect(gridcheck("solve made.csv --steps")).toContain("hidden-single");
    for (const name of ["lz4", "zstd"])
      expect(gridcheck(`check "${resolve(`test/fixtures/arrow/${name}.arrow`)}" --json || true`)).toContain(
        '"errors":[]',
      );
    const workbook = resolve("test/fixtures/workbooks/grid.xlsx");
    expect(gridcheck(`table "${workbook}" --each row --json || true`)).toContain('"errors":[],"complete":true');
  });

  test("the library runs, with its types and its .wasm file", () => {
    const program = `
      import { isValidKnightTour } from "gridcheck";
      import { checkFiles } from "gridcheck/node";
      const { valid, threads } = await checkFiles(["../boards.parquet", "../many.zip"], { kind: "sudoku", unique: true, threads: 2 });
      console.log(isValidKnightTour([[0]]), valid >= 100000, threads, import.meta.resolve("gridcheck/gridcheck.wasm"));`;
    inProject("use.js", program);
    inProject("use.ts", program);
    const [tour, valid, threads, wasm] = sh("node use.js", project).trim().split(" ");
    expect([tour, valid, threads, WebAssembly.validate(readFileSync(new URL(wasm)))]).toEqual([
      "true",
      "true",
      "2",
      true,
    ]);
    expect(
      sh(
        `node "${resolve("node_modules/typescript/bin/tsc")}" --noEmit --strict --module nodenext --target es2023 use.ts`,
        project,
      ),
    ).toBe("");
  });

  test("the browser entry bundles with no plugin and no Node module", async () => {
    const stdin = { contents: 'export * from "gridcheck";', resolveDir: project };
    const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", format: "esm", write: false });
    expect(outputFiles[0].text).toContain("checkSudokus");
    expect(outputFiles[0].text).not.toMatch(/["']node:/);
  });
});
