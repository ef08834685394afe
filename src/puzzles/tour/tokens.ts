// The ways in which a tour is written.
import { type Tokenizer, wordsOf } from "../tokens.js";

export const ALGEBRAIC = /^([a-z])(\d{1,3})$/i;
/** Moves may also be joined by a dash or an arrow. */
const ARROWS = /->|(?<=\d)-(?=\w)|\xe2\x86\x92|\u2192/g;

/** What programs call the parts of a move, as keys or as columns. */
export const MOVE_NAMES = {
  row: /^(?:row|r|y|i)$/i,
  column: /^(?:col|column|c|x|j)$/i,
  step: /^(?:step|move|order|seq|n)(?:[_ ]?(?:no|nr|num|number|id|index))?$/i,
  tour: /^(?:tour|solution|path|game|run)(?:[_ ]?(?:no|nr|num|number|id|index))?$/i,
} as const;

/** Objects that name a row and a column, as pairs. Those that number themselves go in that order. */
function pairsOf(squares: readonly unknown[]): unknown[] | undefined {
  const keys = Object.keys(squares[0] as object);
  const [row, column, step] = [MOVE_NAMES.row, MOVE_NAMES.column, MOVE_NAMES.step].map((name) =>
    keys.find((key) => name.test(key)),
  );
  if (!row || !column) return undefined;
  const objects = squares.map((each) => Object(each) as Record<string, unknown>);
  if (step) objects.sort((a, b) => Number(a[step]) - Number(b[step]));
  return objects.map((each) => [each[row], each[column]]);
}

export const tokenizer: Tokenizer = {
  text(text) {
    if (/^(?:[a-z]\d+){2,}$/i.test(text)) return { tokens: text.match(/[a-z]\d+/gi)! };
    // Chess notation may number the moves and name the piece: 1. Na8 2. Nb6.
    const bare = /^1\. ?N?[a-z]\d|^N[a-z]\d/.test(text) ? text.replace(/\b\d+\.|\bN(?=[a-z]\d)/g, " ") : text;
    const tokens = wordsOf(bare.replace(ARROWS, " "));
    const groups =
      text.match(/[[(][^[\]()]*[\])]/g) ?? (/^\d+,\d+[ ;\t]/.test(text) ? text.split(/[ ;\t]+/).filter(Boolean) : []);
    return groups.length > 1 ? { tokens, rows: groups.map((group) => wordsOf(group).length) } : { tokens };
  },
  isRow: (item) => item !== "" && wordsOf(item.replace(ARROWS, " "))[0] !== item,
  objects: pairsOf,
};
