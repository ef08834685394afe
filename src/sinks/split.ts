// The valid records, or the others. A binary input keeps its format if the output is named for it.
import { GridcheckError } from "../boards/errors.js";
import type { BoardFile } from "../run/board-file.js";
import { EVERY_VERDICT } from "../run/results.js";
import type { FileSink, HeaderLastDestination } from "./destination.js";
import type { Half } from "./half.js";
import { NpySplit } from "./split-npy.js";
import { TextSplit } from "./split-text.js";

const formats = [
  { layout: "npy", title: ".npy", load: async () => NpySplit },
  { layout: "parquet", title: "Parquet", load: async () => (await import("./split-parquet.js")).ParquetSplit },
] as const;

export async function splitSink(
  path: string,
  destination: HeaderLastDestination,
  half: Half,
  warn: (message: string) => void,
): Promise<FileSink> {
  const format = formats.find(({ layout }) => path.toLowerCase().endsWith(`.${layout}`));
  if (/\.xlsx?$/i.test(path)) warn(`${path} is written as text, not as a workbook`);
  if (!format) return new TextSplit(destination, half);
  const BinarySplit = await format.load();
  const isBinary = ({ stored }: BoardFile): boolean => stored?.layout === format.layout;
  const choose = (input: BoardFile): FileSink => {
    if (isBinary(input)) return new BinarySplit(destination, half);
    const what = input.plan.format.layout === "moves" ? "a table of moves" : `not ${format.title}`;
    warn(`${path} is written as text, not ${format.title}, since ${input.name} is ${what}`);
    return new TextSplit(destination, half);
  };
  let first: { input: BoardFile; sink: FileSink } | undefined;
  return {
    wanted: EVERY_VERDICT,
    isSplit: true,
    begin(input) {
      first ??= { input, sink: choose(input) };
      if (isBinary(input) !== isBinary(first.input)) {
        const [binary, text] = isBinary(input) ? [input, first.input] : [first.input, input];
        throw new GridcheckError(
          "unsupported",
          `${path} cannot hold both ${binary.name}, which stays ${format.title}, and ${text.name}, which is written as text`,
        );
      }
      first.sink.begin?.(input);
    },
    take: (results, progress) => first!.sink.take(results, progress),
    finish: () => first?.sink.finish?.(),
  };
}
