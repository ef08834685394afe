// The steps from a value to cells that every kind shares, with the reason where a value cannot be read.
import { Damage } from "../core/codec.js";
import type { Fault } from "../core/fault.js";
import { areaOf, BAD_VALUE, type Cells, type Shape, shapeName } from "../core/shape.js";
import { plural, quote } from "../core/words.js";
import { MAX_BYTES_PER_CELL, type Tokenizer, type Tokenized, tokenizeWith } from "./tokens.js";

export interface Decoder {
  highest: number;
  /** Why the tokens do not fill the board, if they do not. */
  misfit(tokenized: Tokenized): string | undefined;
  cell(tokens: Tokenized["tokens"], index: number): number;
  badCell(tokens: Tokenized["tokens"], index: number): Omit<Fault, "code">;
}

export function gridMisfit({ tokens, rows }: Tokenized, shape: Shape): string | undefined {
  const ragged = rows?.findIndex((length) => length !== shape.columns) ?? -1;
  if (ragged < 0 && tokens.length === areaOf(shape)) return undefined;
  const [found, wanted] = !rows
    ? [plural(tokens.length, "cell"), areaOf(shape)]
    : ragged < 0
      ? [plural(rows.length, "row"), shape.rows]
      : [`row ${ragged + 1} has ${plural(rows[ragged]!, "cell")}`, shape.columns];
  return `${found}, but each ${shapeName(shape)} board has ${wanted}`;
}

export function tokenizeOrDamage(tokenizer: Tokenizer, raw: unknown, cellCount: number): Tokenized | Damage {
  if (raw instanceof Damage) return raw;
  if (raw === undefined || raw === null || raw === "")
    return new Damage("bad-record", `the board is ${raw === null ? "null" : "missing"}`);
  if (typeof raw === "string" && raw.length > MAX_BYTES_PER_CELL * cellCount)
    return new Damage("wrong-length", `${plural(raw.length, "character")}, far more than a board has`);
  const cause =
    typeof raw === "number" || typeof raw === "bigint" ? ": a board stored as one number loses its digits" : "";
  return (
    tokenizeWith(tokenizer, raw, cellCount) ??
    new Damage("bad-record", `found ${quote(raw)} in place of a board${cause}`)
  );
}

export function decodeWith(decoder: Decoder, tokenized: Tokenized | Damage, board: Cells): Fault | undefined {
  board.fill(BAD_VALUE);
  if (tokenized instanceof Damage) return tokenized;
  const misfit = decoder.misfit(tokenized);
  if (misfit) return new Damage("wrong-length", misfit);
  let firstBad = -1;
  for (let index = 0; index < board.length; index++) {
    const value = decoder.cell(tokenized.tokens, index);
    if (Number.isInteger(value) && value >= 0 && value <= decoder.highest) board[index] = value;
    else if (firstBad < 0) firstBad = index;
  }
  return firstBad < 0 ? undefined : { code: "bad-cell", ...decoder.badCell(tokenized.tokens, firstBad) };
}
