// The layout of a table whose header names the parts of a move.
import { countOf } from "../../core/lists.js";
import type { Finder } from "../../find/finder.js";
import { MOVE_NAMES } from "../../puzzles/tour/tokens.js";
import { MovesReader } from "../../read/lines/moves.js";
import { namesAt } from "../../read/lines/reader.js";
import { CSV_SEPARATORS, splitLine, valuesOf } from "../../read/lines/split.js";
import type { MoveColumns } from "../../read/moves.js";
import { recordsIn } from "../../read/text/reader.js";
import type { TextFormat } from "../../read/text/records.js";
import { consensus } from "../fields.js";
import type { TextLayout } from "../layout.js";
import { hasContent, linesAround } from "./window.js";

const SQUARE = /^(?:square|position|pos|cell|to)$/i;
/** In bytes. */
const LONGEST_HEADER = 512;
const MAX_TITLE_BYTES = 64 * 1024;

/** Undefined unless the names tell a move's square. */
export function moveColumns(names: readonly string[]): MoveColumns | undefined {
  if (names.length < 2) return undefined;
  const find = (pattern: RegExp, end = ""): number | undefined => {
    const affix = new RegExp(`^(?:${end})[_ ]?|[_ ]?(?:${end})$`, "i");
    const at = names.findIndex(
      (name) => (end === "" || affix.test(name)) && pattern.test(end ? name.replace(affix, "") : name),
    );
    return at < 0 ? undefined : at;
  };
  const [row, column] = [MOVE_NAMES.row, MOVE_NAMES.column].map((name) => find(name) ?? find(name, "to|end"));
  const [fromRow, fromColumn] = [MOVE_NAMES.row, MOVE_NAMES.column].map((name) => find(name, "from|start"));
  const order = { step: find(MOVE_NAMES.step), tour: find(MOVE_NAMES.tour) };
  // Beside a plain row and column, a start is the whole tour's.
  const hasFrom = fromRow !== undefined && fromColumn !== undefined && find(MOVE_NAMES.row) === undefined;
  const square = find(SQUARE);
  const place =
    row !== undefined && column !== undefined
      ? { row, column, ...(hasFrom && { fromRow, fromColumn }) }
      : { square, fromSquare: find(/^from$/i) };
  const known = Object.entries({ ...place, ...order }).filter(([, at]) => at !== undefined);
  // Nothing but pairs is a list like any other, in which only their repeats tell where a tour ends.
  const isTable = "row" in place ? names.length > 2 : square !== undefined && known.length > 1;
  return isTable ? Object.fromEntries(known) : undefined;
}

/** What the paths that were gathered tell of a layout. */
export function pathsLayout(format: TextFormat, records: readonly unknown[], finder: Finder): TextLayout | undefined {
  const paths = finder.withClues({ form: "path" });
  const seen = consensus(records.map((path) => paths.classify(path)));
  return seen?.shape && seen.likeness !== "stub"
    ? { format, records, shape: seen.shape, notation: { form: "path" } }
    : undefined;
}

export function findMoves(text: string, ended: boolean, finder: Finder): TextLayout[] {
  if (!finder.recognizer.takesCoordinates) return [];
  const { lines, titlesAbove } = linesAround(
    text.slice(0, MAX_TITLE_BYTES),
    false,
    (content) => /^\W*(?:[a-z]?\d+(?:\.\d+(?:e.\d+)?)?\W+)+[a-z]?\d/i.test(content.slice(0, LONGEST_HEADER)),
    1,
  );
  for (const [at, line] of lines.entries()) {
    for (const separator of line.content.length <= LONGEST_HEADER ? [...CSV_SEPARATORS, "spaces" as const] : []) {
      const { names: header = [], next = 0 } = namesAt(text, line.start, separator, ended) ?? {};
      const columns = moveColumns(header);
      // A table of whole tours may give the row and column where each starts.
      const first = columns && splitLine(text, next, separator, ended, header.length);
      if (!first || valuesOf(first).some((value) => finder.isBoard(value))) continue;
      const format = {
        layout: "moves",
        separator,
        header,
        columns,
        titles: titlesAbove + countOf(lines.slice(0, at), hasContent),
      } as const;
      const records = recordsIn(new MovesReader(format), text, next, ended);
      const layout = pathsLayout(format, records, finder);
      if (layout) return [layout];
    }
  }
  return [];
}
