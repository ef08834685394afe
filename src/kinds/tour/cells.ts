// From a tour as it is written to its cells.
import type { Fault } from "../../boards/fault.js";
import { areaOf, cellName, type Cells, type Shape, shapeName } from "../../boards/shape.js";
import { quote } from "../../boards/words.js";
import { type Decoder, decodeWith, gridMisfit } from "../decode.js";
import type { Notation } from "../kind.js";
import { numberOf, SEPARATORS, type Speller, split } from "../spelling.js";

export const ALGEBRAIC = /^([a-z])(\d{1,3})$/i;
/** Moves may also be joined by a dash or an arrow. */
const MOVE_SEPARATORS = /(?:[\s,;:|()[\]{}'"]|->|(?<=\d)-(?=\w)|\xe2\x86\x92|→)+/;

export const speller: Speller = {
  text(text) {
    if (/^(?:[a-z]\d+){2,}$/i.test(text)) return { tokens: text.match(/[a-z]\d+/gi)! };
    // Chess notation may number the moves and name the piece: 1. Na8 2. Nb6.
    const bare = /^1\. ?N?[a-z]\d|^N[a-z]\d/.test(text) ? text.replace(/\b\d+\.|\bN(?=[a-z]\d)/g, " ") : text;
    const tokens = split(bare, MOVE_SEPARATORS);
    const groups = text.match(/[[(][^[\]()]*[\])]/g) ?? (/^\d+,\d+[ ;\t]/.test(text) ? split(text, /[ ;\t]+/) : []);
    return groups.length > 1 ? { tokens, rows: groups.map((group) => split(group, SEPARATORS).length) } : { tokens };
  },
  isRow: (item) => MOVE_SEPARATORS.test(item),
};

function squareAt(row: number, column: number, { columns }: Shape): number {
  return Number.isInteger(row) && row >= 0 && column >= 0 && column < columns ? row * columns + column : NaN;
}

function decoderFor({ form, squares, base = 0 }: Notation, shape: Shape): Decoder {
  const highest = areaOf(shape) - 1;
  const isPaired = squares === "coordinates";
  return {
    highest,
    misfit(spelling) {
      if (!isPaired) return gridMisfit(spelling, shape);
      const odd = spelling.rows?.findIndex((length) => length !== 2) ?? -1;
      const pairs = spelling.tokens.length / 2;
      if (odd >= 0 || pairs % 1 !== 0)
        return `square ${odd >= 0 ? odd + 1 : Math.ceil(pairs)} of the path is not a (row, column) pair`;
      return gridMisfit({ tokens: spelling.tokens.slice(pairs) }, shape);
    },
    cell(tokens, index) {
      if (!squares) return numberOf(tokens[index]) - base;
      if (isPaired) return squareAt(numberOf(tokens[2 * index]) - base, numberOf(tokens[2 * index + 1]) - base, shape);
      const match = ALGEBRAIC.exec(String(tokens[index]));
      return match ? squareAt(shape.rows - Number(match[2]), match[1]!.toLowerCase().charCodeAt(0) - 97, shape) : NaN;
    },
    badCell(tokens, index) {
      const token = quote(isPaired ? tokens.slice(2 * index, 2 * index + 2) : tokens[index]);
      const span = `from ${base} to ${highest + base}`;
      if (form !== "path")
        return { message: `${cellName(index, shape)} holds ${token}, which is not a step ${span}`, cells: [index] };
      const wanted = squares ? `of the ${shapeName(shape)} board` : span;
      return { message: `step ${index + base} is ${token}, which is not a square ${wanted}` };
    },
  };
}

export function decode(raw: unknown, notation: Notation, shape: Shape, board: Cells): Fault | undefined {
  return decodeWith(speller, decoderFor(notation, shape), raw, board);
}
