// The tokens of any text that might hold boards: markup, source code, logs and prose. The text has one character a byte.
import { WIDE_SPACE } from "../io/lines.js";
import { LOOKALIKES } from "./lookalikes.js";

/** What a token does to a run of cells. */
export type Token = { start: number; end: number } & (
  | { type: "line-end" | "open" | "close" | "rule" | "prose" | "cell-end" }
  | { type: "word"; word: string }
  | { type: "square"; square: string | string[] }
);

/** As many as the largest Sudoku has cells. More would overflow the stack on which a match is retraced. */
const MAX_WORD_PARTS = 65_025;
const ATTRIBUTES = /(?: [^<>\r\n]{0,80})?/.source;
const CELL_TAGS = "t[dh]|cell|div|span|b|strong|em|font";
const BOX_DRAWING = /\xe2[\x94\x95][\x80-\xbf]/.source;
/** Arrows, a byte-order mark and spaces. */
const WIDE_SEPARATOR = `\\xe2[\\x86\\x87][\\x80-\\xbf]|\\xef\\xbb\\xbf|${WIDE_SPACE.source}`;
const WIDE_CHARACTER = `(?!${BOX_DRAWING}|${WIDE_SEPARATOR})[\\xc2-\\xf4][\\x80-\\xbf]{1,3}`;
/** A number in bold, in a box or in colour. */
const LATEX_CELL = /(?:\\[a-z]{2,12}(?:\{[a-z]{3,12}\})?\{){1,3}\d{1,3}\}{1,3}|\{\\color\{[a-z]{3,12}\} ?\d{1,3}\}/
  .source;
const [ROW, COLUMN] = ["row|r|y|i", "col|column|c|x|j"];

function named(first: string, second: string): string {
  return `(?:${first})\\W{0,4}?-?\\d{1,4}\\W{0,24}(?:${second})\\W{0,4}?-?\\d{1,4}(?![\\w.])`;
}

/** In the order in which they are tried. Whatever matches none separates cells. */
const PATTERNS = {
  lineEnd: /\r\n?|\n|(?:\\r)?\\n/.source,
  field: /<(?:input|cell(?= [^<>]*value))[^<>\r\n]{0,200}>/.source,
  empty: `<(?:t[dh]|cell|div)${ATTRIBUTES}(?:/>|>(?: |&nbsp;){0,8}</[a-z]+>)|(?<=[,[({]\\s{0,80})(?:" ?"|' ?')(?=\\s{0,80}[,\\])}])|\\[ {1,4}\\]`,
  cellTag: `</?(?:${CELL_TAGS})${ATTRIBUTES}>`,
  endTag: /<\/[a-z]{1,16}>/.source,
  tag: /<[a-z][^<>\d\r\n]{0,80}>|\[\]|=+|\\begin\{[a-z]{1,16}\}\{[|clr ]{1,80}\}/.source,
  lookalike: `(?:${LOOKALIKES})(?![\\w.])`,
  boxed: `${/\[ {0,4}(?:\d{1,4}|\.) ?\]|Some\(\d\d?\)/.source}|${LATEX_CELL}`,
  open: /[([{]/.source,
  close: /[)\]}]/.source,
  separator: `${WIDE_SEPARATOR}|${BOX_DRAWING}|-+>|&nbsp;|\\\\(?:hline|textbf|t)|%2[C0]`,
};
const SQUARES = {
  rowFirst: named(ROW, COLUMN),
  columnFirst: named(COLUMN, ROW),
  pair: /(?<![\d,]|, )\d{1,2},\d{1,2}(?![\w.]|,\s?\d)|(?<=[[,] ?)\d{1,3}\/\d{1,3}(?=[,\]])/.source,
  algebraic: /(?:(?<=\d)-|\d{1,4}\.)?N?[a-z]\d{1,2}(?=$|\W|[a-z]\d)/.source,
};

function lexerOf(takesSquares: boolean, spacesAreCells: boolean): { pattern: RegExp; names: string[] } {
  const word = `(?:[\\w.*?+#$@^~${spacesAreCells ? " " : ""}]+|-(?!>)|%(?!2[C0])|${WIDE_CHARACTER}){1,${MAX_WORD_PARTS}}`;
  const all = { ...PATTERNS, ...(takesSquares && SQUARES), word };
  // The dates' and ids' own groups capture nothing, so a group's number is its place here.
  return {
    pattern: new RegExp(
      Object.values(all)
        .map((source) => `(${source})`)
        .join("|"),
      "gi",
    ),
    names: Object.keys(all),
  };
}

const lexers = new Map<string, ReturnType<typeof lexerOf>>();

function tokenOf(name: string, match: string, start: number): Token | undefined {
  const end = start + match.length;
  const numbers = (): string[] => match.match(/-?\d+/g)!;
  switch (name) {
    case "word":
      return { type: "word", word: match, start, end };
    case "empty":
      return { type: "word", word: "", start, end };
    case "field":
      return { type: "word", word: /value=["']?(\d*)/i.exec(match)?.[1] ?? "", start, end };
    case "boxed":
      return { type: "word", word: /\d+|\./.exec(match)![0], start, end };
    case "lineEnd":
      return { type: "line-end", start, end };
    case "cellTag":
      return match[1] === "/" ? { type: "cell-end", start, end } : undefined;
    case "open":
    case "close":
      return { type: name, start, end };
    case "endTag":
      return { type: "close", start, end };
    case "tag":
      return { type: "rule", start, end };
    case "lookalike":
      return { type: "prose", start, end };
    case "rowFirst":
    case "pair":
      return { type: "square", square: numbers(), start, end };
    case "columnFirst":
      return { type: "square", square: numbers().toReversed(), start, end };
    case "algebraic":
      return { type: "square", square: /[a-z]\d+$/i.exec(match)![0], start, end };
    default:
      return undefined;
  }
}

export function* tokensIn(text: string, takesSquares: boolean, spacesAreCells: boolean): Generator<Token, void> {
  const key = `${takesSquares} ${spacesAreCells}`;
  const { pattern, names } = lexers.get(key) ?? lexers.set(key, lexerOf(takesSquares, spacesAreCells)).get(key)!;
  for (let [at, match] = [0, null as RegExpExecArray | null]; ; at = match.index + match[0].length) {
    pattern.lastIndex = at;
    if (!(match = pattern.exec(text))) return;
    const token = tokenOf(names[match.indexOf(match[0], 1) - 1]!, match[0], match.index);
    if (token) yield token;
  }
}
