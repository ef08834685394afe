// The XML parts of a workbook, each parsed as it is unpacked.
import { SaxesParser } from "saxes";
import { GridcheckError } from "../../core/errors.js";
import type { Entry } from "../source.js";

/** The filled cells of every sheet are held in memory. */
const MAX_UNPACKED_BYTES = 256 << 20;

/** Names come without their prefixes. */
export interface Element {
  name: string;
  attributes: Readonly<Record<string, string | undefined>>;
  /** Its own, which for rich text includes that of its runs. */
  text: string;
}

/** It gets each element when that ends, with those that it lies in. */
type Visitor = (element: Element, ancestors: readonly Element[]) => void;

function unprefixed(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** XML has no room for control characters, so a workbook writes them as in _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function parserFor(visit: Visitor): SaxesParser {
  const parser = new SaxesParser();
  const open: Element[] = [];
  const addText = (text: string): void => {
    const inner = open.at(-1);
    if (inner?.name === "t" || inner?.name === "v") inner.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => open.push({ name: unprefixed(name), attributes, text: "" }));
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = open.pop()!;
    if (element.name === "t" || element.name === "v") element.text = unescaped(element.text);
    // A guide to pronunciation, in rPh, has text too, which the cell does not show.
    if (element.name === "t" || element.name === "r") open.at(-1)!.text += element.text;
    visit(element, open);
  });
  return parser;
}

export class Parts {
  readonly #unread: Map<string, Entry>;
  #bytes = 0;

  constructor(entries: readonly Entry[]) {
    this.#unread = new Map(entries.map((entry) => [entry.path.toLowerCase(), entry]));
  }

  async *#chunks(path: string): AsyncGenerator<Uint8Array> {
    const entry = this.#unread.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks its part ${path}`);
    this.#unread.delete(path.toLowerCase());
    for await (const chunk of entry.open().stream.lentChunks()) {
      if ((this.#bytes += chunk.length) > MAX_UNPACKED_BYTES)
        throw new GridcheckError("past-limit", "the workbook unpacks to more than 256 MiB: save it as CSV");
      yield chunk;
    }
  }

  async parse(path: string, visit: Visitor): Promise<void> {
    const [parser, decoder] = [parserFor(visit), new TextDecoder()];
    for await (const chunk of this.#chunks(path)) parser.write(decoder.decode(chunk, { stream: true }));
    parser.close();
  }

  /** For a small part: all its elements, each with the name of the one that it lies in. */
  async elementsOf(path: string): Promise<(Element & { parent: string | undefined })[]> {
    const elements: (Element & { parent: string | undefined })[] = [];
    await this.parse(path, (element, ancestors) => elements.push({ ...element, parent: ancestors.at(-1)?.name }));
    return elements;
  }

  /** To unpack a part is to verify its checksum. */
  async verifyRest(): Promise<void> {
    for (const path of this.#unread.keys()) for await (const _ of this.#chunks(path));
  }
}
