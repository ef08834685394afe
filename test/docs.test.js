// Every example in the manual runs, and prints what it says.
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import { lines, spoil, text } from "./support/boards.js";
import { binary, EXIT_AT_ONCE, isInstalled, workspace } from "./support/command.js";
import { boardsIn } from "./support/streams.js";

const { shell, write, path, folder, run } = workspace();
for (const name of ["data", "examples"]) cpSync(name, path(name), { recursive: true });
mkdirSync(path("node_modules"));
symlinkSync(resolve("."), path("node_modules/gridcheck"));
// Status 1 is a verdict, and the samples have faults.
chmodSync(write("gridcheck", `#!/bin/sh\n"${process.execPath}" "${binary}" "$@"\n[ $? -lt 2 ]\n`), 0o755);
const env = { ...process.env, PATH: `${folder}:${process.env.PATH}` };

const pages = Object.fromEntries(
  [
    "README.md",
    ...readdirSync("docs")
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ].map((name) => [name, readFileSync(name, "utf8")]),
);
const examples = Object.entries(pages).flatMap(([page, content]) =>
  [...content.matchAll(/^```(js|python|sh|console)\n([^]*?)^```/gm)].map(([, language, code], at) => ({
    page,
    at,
    language,
    code,
  })),
);
const withoutTimes = (output) => output.replace(/"seconds":[\d.]+|^[\d.]+ s, .*a second/gm, "");
for (const { page, at, language, code } of examples) {
  const [program] = code.match(/qqwing|spark-submit/) ?? [];
  const modules = code.includes("pandas") ? "pandas, pyarrow" : "json";
  const probe = language === "python" ? `python3 -c "import ${modules}"` : program && `command -v ${program}`;
  test.skipIf(probe && !isInstalled(probe))(`${page}, example ${at + 1}`, () => {
    const [, command = code, printed] = (language === "console" && /^\$ (.*)\n([^]*)/.exec(code)) || [];
    const programs = { js: `"${process.execPath}" --input-type=module`, python: "python3 -" };
    const input = language === "python" ? code + EXIT_AT_ONCE : code;
    const isSpark = program === "spark-submit";
    const { status, stdout, stderr } = programs[language]
      ? shell(programs[language], { env, input })
      : shell(command.replaceAll("npx ", "").replace(/^spark-submit .*/m, "$& || [ $? = 1 ]"), { env });
    expect(status, stderr).toBe(0);
    if (isSpark) {
      const [shared, single] = stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      expect(shared.invalid).toBeGreaterThan(0);
      expect({ ...single, ...single.inputs[0] }).toMatchObject(shared);
    }
    const promised = [...code.matchAll(/^ *(?:console\.log|print)\(.*?\);? +(?:\/\/|#) (.*)$/gm)]
      .map((match) => `${match[1]}\n`)
      .join("");
    if (language !== "sh") expect(withoutTimes(stdout)).toBe(withoutTimes(printed ?? promised));
  });
}

test.each(
  [...pages["docs/formats.md"].matchAll(/^\| (sudoku|tour) \| (.*?) \| `(.*)` \|$/gm)].map((match) => match.slice(1)),
)("the example of %s as %s", async (kind, name, example) => {
  const boards = await boardsIn(example.replaceAll("⏎", "\n").replaceAll("\\|", "|"), {
    kind,
    size: name.includes("--size") ? (kind === "tour" ? [3, 4] : 4) : undefined,
    alternate: name.includes("--alternate"),
  });
  expect(boards).toEqual([
    kind === "tour" ? [0, 3, 6, 9, 7, 10, 1, 4, 2, 5, 8, 11] : [1, 0, 0, 4, 0, 4, 1, 0, 0, 1, 4, 0, 4, 0, 0, 1],
  ]);
});

test("the manual names every export, code and flag", () => {
  const exported = ["src/index.ts", "src/node/index.ts"].flatMap((file) =>
    readFileSync(file, "utf8").match(
      /(?<=^export (?:type )?\{[^}]*)\b(?!type\b)\w+|(?<=^export (?:interface|async function) )\w+/gm,
    ),
  );
  expect(exported.filter((name) => !pages["docs/library.md"].includes(`\`${name}`))).toEqual([]);
  const flags = ["sudoku", "tour", "table", "solve", "generate sudoku", "convert sudoku"].flatMap((command) =>
    run(`${command} --help`).stdout.match(/--[a-z-]+/g),
  );
  expect([...flags, ...library.verdictCodes].filter((name) => !pages["docs/command.md"].includes(name))).toEqual([]);
});

test.skipIf(!isInstalled("command -v spark-submit"))("the Spark job reads the files that the command reads", () => {
  const files = { "README.md": "Boards.", "a.txt": text(lines(3)), "_temporary/0.txt": text(lines(3)), _SUCCESS: "" };
  for (const name of ["_extra.txt", "a[1].txt", "b,c d.txt"]) files[name] = text([spoil(lines(1)[0]), lines(2)[1]]);
  mkdirSync(path("odd/_temporary"), { recursive: true });
  for (const [name, content] of Object.entries(files)) write(`odd/${name}`, content);
  const { status, stdout } = shell("spark-submit --master 'local[2]' examples/spark.py odd sudoku --distinct", { env });
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { records: 9, codes: { "duplicate-digit": 3, repeated: 3 } }]);
});
