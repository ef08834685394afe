// A walk through JSON's strings, brackets, commas and colons. Whatever needs to know where a value lies uses it.

const [QUOTE, BACKSLASH, LINE_FEED] = [34, 92, 10];
const [PLAIN, OPENER, CLOSER, DIVIDER, STRING] = [0, 1, 2, 3, 4];
const sorts = new Uint8Array(128);
for (const [marks, sort] of [
  ["[{", OPENER],
  ["]}", CLOSER],
  [",:", DIVIDER],
  ['"', STRING],
] as const)
  for (const mark of marks) sorts[mark.charCodeAt(0)] = sort;

/** It judges nothing, and may be fed the text in pieces. */
export class JsonCursor {
  /** The latest mark or string lies from `start` up to `end`. */
  start = 0;
  end: number;
  /** That of the container to which the mark belongs, or in which the string lies. The outermost is 1. */
  depth = 0;
  lineEnds = 0;
  #text: string;
  #open = 0;
  #isInString = false;

  constructor(text = "", at = 0) {
    [this.#text, this.end] = [text, at];
  }

  /** The text that follows, once `next` has come to the end. */
  feed(text: string): this {
    // A piece may end with a backslash, whose character is then the first here.
    [this.#text, this.end] = [text, this.end - this.#text.length];
    return this;
  }

  /** The next mark that is at most so deep, or a quote for a whole string. Empty at the end of the text. */
  next(maxDepth = Infinity): string {
    const text = this.#text;
    let at = this.end;
    while (at < text.length) {
      const code = text.charCodeAt(at++);
      if (this.#isInString) {
        if (code === BACKSLASH) at++;
        if (code !== QUOTE) continue;
        this.#isInString = false;
        this.depth = this.#open;
      } else {
        const sort = code < sorts.length ? sorts[code] : PLAIN;
        if (code === LINE_FEED) this.lineEnds++;
        if (sort === PLAIN) continue;
        this.start = at - 1;
        if ((this.#isInString = sort === STRING)) continue;
        this.depth = sort === OPENER ? ++this.#open : sort === CLOSER ? this.#open-- : this.#open;
      }
      if (this.depth > maxDepth) continue;
      this.end = at;
      return text[at - 1]!;
    }
    this.end = at;
    return "";
  }
}
