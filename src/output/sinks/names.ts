// What an output's name promises. A file in another format would fail, or mislead, whoever opens it.
import { refuse } from "../../core/validate.js";

const BINARY = /^(?:parquet|np[yz]|xls[xmb]?|ods|zip|zst|xz|bz2|lz4|7z|tar|tgz|arrow|feather|pkl|pdf)$/;

export function isGzipName(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** In lower case, and without any .gz after it. */
export function endingOf(path: string): string {
  return /\.(\w+)$/.exec(path.replace(/\.gz$/i, ""))?.[1]!.toLowerCase() ?? "";
}

/** `formats` are the binary ones that the output can have. */
export function requireWritable(path: string, formats: readonly string[]): void {
  const ending = endingOf(path);
  if (!BINARY.test(ending) || formats.includes(ending)) return;
  const others = formats
    .filter((format) => BINARY.test(format))
    .map((format) => `.${format} or `)
    .join("");
  refuse(`cannot write ${path}: this output is ${others}text, so it cannot be named .${ending}`);
}
