// A table that a document stores by columns, read with a cursor in each column.
import { GridcheckError } from "../../core/errors.js";
import { distinctNames } from "../../core/lists.js";
import { formatCount, plural, quote } from "../../core/words.js";
import { MAX_RECORD_BYTES } from "../../engine/workspace.js";
import { asUtf8, byteString, stringBytes } from "../../io/bytes.js";
import { JsonCursor } from "../../io/json/cursor.js";
import { parse, reachOf } from "../../io/json/syntax.js";
import type { Seekable } from "../../io/stream.js";
import { asFlags } from "../../options/mentions.js";
import type { ListedRecord } from "../listed.js";
import type { Guard } from "../setup.js";
import { UnreadText } from "../text/unread.js";
import { recordTooLong } from "../text/window.js";
import { type JsonColumns, recordIn } from "./lines.js";
import { chunksIn, type Part } from "./skim.js";

/** Shared among the cursors. */
const BUFFER_BYTES = 512 * 1024;
const MIN_BUFFER_BYTES = 4096;
const BYTES_AT_A_TIME = 256 * 1024;
/** Items whose keys come early wait in memory for their turn. Each counts for a little more than its text. */
const MAX_WAITING_BYTES = 32 << 20;
const ITEM_BYTES = 64;

function unpaired(column: string, detail: string): GridcheckError {
  return new GridcheckError(
    "damaged",
    `the column ${quote(column)} ${detail}, so it cannot be paired with the others: ${asFlags({ ignore: column })} passes over it`,
  );
}

/** The text of each item of a list or an object, whose bytes come in chunks. */
class Items {
  readonly #cursor = new JsonCursor();
  #begun = "";

  in(text: string): string[] {
    const items: string[] = [];
    let start = 0;
    const cursor = this.#cursor.feed(text);
    for (let mark; (mark = cursor.next(1));) {
      if (mark === ":" || mark === '"') continue;
      if (mark !== "[" && mark !== "{") items.push((this.#begun + text.slice(start, cursor.start)).trim());
      [this.#begun, start] = ["", cursor.end];
    }
    this.#begun += text.slice(start);
    if (this.#begun.length > MAX_RECORD_BYTES) throw new GridcheckError("past-limit", recordTooLong().message);
    return items;
  }
}

/** In a list, every item has the key "". */
interface Item {
  key: string;
  value: string;
}

class ColumnCursor {
  readonly name: string;
  readonly #isKeyed: boolean;
  readonly #chunks: AsyncIterator<Uint8Array, void>;
  readonly #items = new Items();
  /** Read, and in reverse order. */
  #ready: string[] = [];
  readonly #waiting = new Map<string, string>();
  readonly #held: { bytes: number };

  /** `held` counts what waits in all the cursors. */
  constructor(file: Seekable, { key, open, end, sample }: Part, bufferBytes: number, held: { bytes: number }) {
    this.name = key;
    this.#isKeyed = !Array.isArray(sample);
    this.#chunks = chunksIn(file, open!, end, bufferBytes);
    this.#held = held;
  }

  /** False at the column's end. */
  async refill(): Promise<boolean> {
    while (this.#ready.length === 0) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#ready = this.#items.in(byteString(value)).reverse();
    }
    return true;
  }

  /** Undefined when a refill is due. */
  next(): Item | undefined {
    const text = this.#ready.pop();
    if (text === undefined || !this.#isKeyed) return text === undefined ? text : { key: "", value: text };
    const end = text[0] === '"' ? reachOf(text, 0).end : -1;
    const [written, rest] = [text.slice(0, end), text.slice(end).trimStart()];
    const key = /^"[\w -]*"$/.test(written) ? written.slice(1, -1) : parse(written);
    if (typeof key !== "string" || rest[0] !== ":")
      throw new GridcheckError(
        "damaged",
        `the JSON is broken: ${quote(this.name)} has ${quote(text)} in place of a key`,
      );
    return { key, value: rest.slice(1) };
  }

  /** Undefined when a refill is due. */
  take(key: string): string | undefined {
    const waited = this.#waiting.get(key);
    if (waited !== undefined) {
      this.#waiting.delete(key);
      this.#held.bytes -= key.length + waited.length + ITEM_BYTES;
      return waited;
    }
    for (let item; (item = this.next());) {
      if (item.key === key) return item.value;
      if (this.#waiting.has(item.key)) throw unpaired(this.name, `has the key ${quote(item.key)} twice`);
      this.#waiting.set(item.key, item.value);
      this.#held.bytes += item.key.length + item.value.length + ITEM_BYTES;
      if (this.#held.bytes > MAX_WAITING_BYTES)
        throw new GridcheckError(
          "past-limit",
          `${quote(this.name)} lacks the key ${quote(key)}, or has it further out of order than the limit of 32 MiB`,
        );
    }
    return undefined;
  }
}

/** As a JSON string, with one character a byte. */
function encoded(text: string): string {
  return asUtf8(JSON.stringify(text));
}

/** How a row's items become an object. A key is a field too, so that a board in it is seen. */
function objectMaker(
  { columns, names }: JsonColumns,
  parts: readonly Part[],
): (items: string[], key: string) => string {
  const header = (parts.find(({ key }) => key === names)?.sample as unknown[] | undefined)?.map(String);
  const isKeyed = !Array.isArray(parts.find(({ key }) => key === columns[0])!.sample);
  const labels = distinctNames([
    ...(header ?? columns.slice(0, 1)),
    ...columns.slice(1),
    ...(isKeyed ? ["index"] : []),
  ]).map((name) => `${encoded(name)}:`);
  return (items, key) => {
    if (header) {
      const fields = items[0]![0] === "[" ? new Items().in(items[0]!) : [];
      // A row of another length has no fields that can be named, and is a malformed record.
      if (fields.length !== header.length) return `{"row":${items[0]!}}`;
      items = [...fields, ...items.slice(1)];
    } else if (isKeyed) items.push(encoded(key));
    return `{${items.map((item, at) => labels[at]! + item).join(",")}}`;
  };
}

/** The parts must hold every column. */
export async function* rowsOf(
  file: Seekable,
  parts: readonly Part[],
  table: JsonColumns,
): AsyncGenerator<ListedRecord[]> {
  const columns = table.columns.map((name) => parts.find(({ key }) => key === name)!);
  const { key: name, count, sample } = columns[0]!;
  const uneven = columns.find((column) => column.count !== count);
  if (uneven)
    throw unpaired(uneven.key, `has ${plural(uneven.count, "item")} where ${quote(name)} has ${formatCount(count)}`);
  const unlike = columns.find((column) => Array.isArray(column.sample) !== Array.isArray(sample));
  if (unlike) throw unpaired(unlike.key, Array.isArray(sample) ? "has keys" : "has no keys");

  const bufferBytes = Math.max(MIN_BUFFER_BYTES, Math.floor(BUFFER_BYTES / columns.length));
  const held = { bytes: 0 };
  const [first, ...others] = columns.map((column) => new ColumnCursor(file, column, bufferBytes, held));
  const objectOf = objectMaker(table, parts);
  let [rows, bytes] = [[] as ListedRecord[], 0];
  for (let row = 0; row < count; row++) {
    let lead: Item | undefined;
    while (!(lead = first!.next()))
      if (!(await first!.refill())) throw new GridcheckError("damaged", "the file changed while it was read");
    const items = [lead.value];
    for (const cursor of others) {
      let value: string | undefined;
      while ((value = cursor.take(lead.key)) === undefined)
        if (!(await cursor.refill())) throw unpaired(cursor.name, `lacks the key ${quote(lead.key)}`);
      items.push(value);
    }
    const json = objectOf(items, lead.key);
    rows.push({
      content: (isExact) => recordIn(json, isExact),
      bytes: () => stringBytes(`${json.replace(/[\r\n]+[ \t]*/g, " ")}\n`),
    });
    if ((bytes += json.length) < BYTES_AT_A_TIME && row + 1 < count) continue;
    yield rows;
    [rows, bytes] = [[], 0];
  }
}

/** Shows the guard whatever the document holds beside its table. */
export async function guardOtherParts(
  file: Seekable,
  parts: readonly Part[],
  table: JsonColumns,
  guard: Guard,
): Promise<void> {
  const unread = new UnreadText(guard);
  for (const { key, start, end, line } of parts) {
    if (key === table.names || table.columns.includes(key) || guard.waives(key)) continue;
    for await (const bytes of chunksIn(file, start, end)) unread.add(byteString(bytes), key, line);
  }
  unread.settle();
}
