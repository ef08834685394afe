// The layout of a sample of grids: the rows' style, then the height, then the gaps.
import { countOf } from "../../core/lists.js";
import { MIN_SIDE, square } from "../../core/shape.js";
import { Parting } from "../../find/assembler.js";
import type { Finder } from "../../find/finder.js";
import { classifyLine, FRAME_HEADER, type RowStyle, rowText } from "../../find/grid-lines.js";
import { BoardsReader } from "../../read/boards/reader.js";
import { recordsIn } from "../../read/text/reader.js";
import type { TextLayout } from "../layout.js";
import type { Request } from "../request.js";
import { blocksOf, findGaps, findSpacers, isRow, withTitles } from "./grid-gaps.js";
import { findStyles } from "./grid-rows.js";
import { hasContent, linesAround, type SampleLine } from "./window.js";

/** Several boards of any ordinary size. */
const STYLE_LINES = 120;
/** Four of the largest boards. */
const MAX_LINES = 4000;
const BOARDS_SAMPLED = 4;
/** A line shows within this many characters whether it has cells. */
const LINE_HEAD = 200;
/** It would pass for a row of blanks. */
const EMPTY_MARKDOWN_HEADER = /^\|(?: {0,8}\|){4,40}\r?\n\| ?:?-/m;

function hasCells(content: string): boolean {
  return /\d.*\d|^[\w.]{9,}$/.test(content.slice(0, LINE_HEAD));
}

interface Lines {
  contents: { line: SampleLine; content: string }[];
  /** A little above the first with cells. */
  first: number;
  titlesAbove: number;
  hasEveryLine: boolean;
  /** Whether a data frame's header was above them. */
  hasFrame: boolean;
  hasIndex: boolean;
}

function layoutOf(
  text: string,
  lines: Lines,
  style: RowStyle,
  unsized: Finder,
  request: Request,
): TextLayout | undefined {
  const { contents, first, titlesAbove, hasEveryLine, hasFrame, hasIndex } = lines;
  const { columns } = style;
  const { height } = unsized.recognizer;
  const finder = unsized.sized(unsized.clues.shape ?? square(columns));
  const sampled = contents.slice(0, height ? undefined : first + Math.max(STYLE_LINES, BOARDS_SAMPLED * columns));
  const isAll = hasEveryLine && sampled.length === contents.length;
  const all = withTitles(
    sampled.map(({ line, content }) => ({ ...line, ...classifyLine(content, style, finder) })),
    style,
    finder,
  );
  // A short line of numbers at the very top is a count or a size.
  const top = all.findIndex(
    (entry) => isRow(entry) && entry.type !== "empty-fields" && entry.cells.length * 2 > columns,
  );
  const counts = all.slice(0, Math.max(top, 0)).findLastIndex(({ type }) => type === "doubtful") + 1;

  const blocks = blocksOf(all.slice(counts), Parting.blank);
  const closed = isAll || (blocks.length === 1 && all.length > BOARDS_SAMPLED * columns) ? blocks : blocks.slice(0, -1);
  const given = unsized.clues.shape?.columns === columns ? unsized.clues.shape.rows : undefined;
  const rows =
    given ??
    (height
      ? height(
          closed.map((block) => block.filter(isRow).map(({ cells }) => cells)),
          columns,
        )
      : columns);
  if (rows === undefined || blocks.length === 0) return undefined;
  const { above, spacerRows } = style.hasEmptyCells
    ? findSpacers(blocks[0]!, rows, isAll)
    : { above: 0, spacerRows: 0 };
  const skipped = above > 0 ? all.indexOf(blocks[0]![above]!) : counts;
  const entries = all.slice(skipped);
  const titles =
    skipped > 0 || hasFrame ? titlesAbove + Number(hasFrame) + countOf(all.slice(0, skipped), hasContent) : 0;
  const format = { layout: "grids", ...style, rows, ...findGaps(entries, rows), spacerRows, hasIndex, titles } as const;

  const sample = text.slice(0, entries.at(-1)!.next);
  const boards = recordsIn(new BoardsReader(format, finder), sample, entries[0]!.start, true);
  const wholeRows = entries.filter(isRow).filter(({ cells }) => cells.length === columns);
  const isScant =
    wholeRows.length * 2 <= rows ||
    (columns < MIN_SIDE && wholeRows.some(({ type }) => type !== "row") && wholeRows.length <= columns);
  if (boards.length === 0 || (isAll && isScant && !request.layout && !request.shape)) return undefined;
  return {
    format,
    records: isAll || boards.length === 1 ? boards : boards.slice(0, -1),
    shape: { rows, columns },
  };
}

export function* findGrids(text: string, ended: boolean, unsized: Finder, request: Request): Generator<TextLayout> {
  // The rows of grids are of one width.
  if (request.anySize && !request.layout) return;
  const { lines, titlesAbove, isAll: hasEveryLine } = linesAround(text, ended, hasCells, MAX_LINES);
  const near = text.slice(lines[0]?.start, lines.at(-1)?.next);
  if (!request.layout && EMPTY_MARKDOWN_HEADER.test(near)) return;
  const frame = FRAME_HEADER.exec(lines[0]?.content ?? "");
  const hasIndex = frame?.[1] !== undefined;
  const contents = lines.slice(frame ? 1 : 0).map((line) => ({ line, content: rowText(text, line, hasIndex) }));
  const first = Math.max(
    0,
    contents.findIndex(({ line }) => hasContent(line) && hasCells(line.content)) - unsized.recognizer.minColumns,
  );
  const top = contents.slice(first, first + STYLE_LINES).map(({ content }) => unsized.plain(content));
  for (const style of findStyles(top, unsized)) {
    const layout = layoutOf(
      text,
      { contents, first, titlesAbove, hasEveryLine, hasFrame: frame !== null, hasIndex },
      style,
      unsized,
      request,
    );
    if (layout) yield layout;
  }
}
