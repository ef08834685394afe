// What parts one grid of a sample from the next: rules, blank lines, titles and rows of empty fields.
import { bestBy, commonest, countOf, range } from "../../core/lists.js";
import { Parting, partingOf } from "../../find/assembler.js";
import type { Dialect } from "../../find/dialect.js";
import type { Finder } from "../../find/finder.js";
import type { GridLine, RowStyle } from "../../find/grid-lines.js";
import type { SampleLine } from "./window.js";

/** Rows of empty fields that may follow each board. */
const MAX_SPACER_ROWS = 2;
/** The share of boards that must have a doubtful line above them for those lines to be titles. */
const MIN_TITLED_SHARE = 2 / 3;

type Entry = GridLine & SampleLine & { isBare?: boolean };

export function isRow(entry: Entry): entry is Extract<Entry, { cells: unknown }> {
  return "cells" in entry;
}

/** Runs of rows with no gap of this strength between them. */
export function blocksOf(entries: readonly Entry[], parting: number): Entry[][] {
  const blocks: Entry[][] = [];
  let gap: Entry[] = [];
  for (const entry of entries) {
    if (!isRow(entry)) {
      gap.push(entry);
      continue;
    }
    if (blocks.length === 0 || partingOf(gap) >= parting) blocks.push([]);
    blocks.at(-1)!.push(entry);
    gap = [];
  }
  return blocks;
}

/** Where empty fields are blanks: how many rows of them come above the first board, and how many after each. */
export function findSpacers(
  block: readonly Entry[],
  rows: number,
  ended: boolean,
): { above: number; spacerRows: number } {
  const isEmpty = block.map(({ type }) => type === "empty-fields");
  const fits = (above: number, spacerRows: number): boolean => {
    const rest = isEmpty.slice(above);
    const period = rows + spacerRows;
    const tail = rest.length % period < rows ? rest.length % period : 0;
    const hasSpacers = spacerRows === 0 || rest.length > period;
    return (
      hasSpacers && rest.every((empty, at) => empty || (at % period < rows && (!ended || at < rest.length - tail)))
    );
  };
  for (let spacerRows = MAX_SPACER_ROWS; spacerRows >= 0; spacerRows--) {
    const above = range(Math.max(0, isEmpty.indexOf(false)) + 1).find((count) => fits(count, spacerRows));
    if (above !== undefined) return { above, spacerRows };
  }
  return { above: 0, spacerRows: 0 };
}

function asBareTitle({ start, end, next, content }: SampleLine): Entry {
  return { start, end, next, content, type: "title", isBare: true };
}

/** A lone doubtful line, such as a date or an id, is a title if most whole boards have one above them. */
export function withTitles(entries: readonly Entry[], { columns }: RowStyle, finder: Finder): Entry[] {
  const rows = finder.recognizer.height ? undefined : columns;
  let rowsAbove = 0;
  const odd = entries.filter((entry, at) => {
    rowsAbove += Number(entry.type === "row");
    const isAlone =
      entry.type === "doubtful" && entries[at - 1]?.type !== "doubtful" && entries[at + 1]?.type !== "doubtful";
    // One cell hard under a board is one too many in it.
    const isSpilt = entries[at - 1]?.type === "row" && entries[at + 1]?.type !== "row" && finder.isCell(entry.content);
    return (
      isAlone &&
      !isSpilt &&
      at < entries.length - 1 &&
      (rows ? rowsAbove % rows === 0 : entry.cells.length * 2 <= columns)
    );
  });
  const areTitles = odd.length * (rows ?? columns) >= rowsAbove * MIN_TITLED_SHARE;
  return entries.map((entry) => (areTitles && odd.includes(entry) ? asBareTitle(entry) : entry));
}

/** The weakest gap that leaves the most whole boards parts them. If none does, rows are counted. */
export function findGaps(entries: readonly Entry[], rows: number): Pick<Dialect, "innerGap" | "isUnbroken" | "title"> {
  const wholeAt = (parting: number): number => countOf(blocksOf(entries, parting), ({ length }) => length === rows);
  const best = bestBy(
    range(Parting.end).map((each) => each + 1),
    wholeAt,
  )!;
  const isShort = countOf(entries, isRow) < rows;
  // Without a whole board to go by, gaps that come within less than half of one are inner gaps.
  const parting =
    wholeAt(best) > 0
      ? best
      : ([Parting.rule, Parting.blank, Parting.title].find(
          (each) => commonest(blocksOf(entries, each).map(({ length }) => length))! * 2 > rows,
        ) ?? Parting.title);
  const blocks = blocksOf(entries, parting);
  const titled =
    blocksOf(entries, Parting.title).length -
    Number(entries.find(({ type }) => type === "title" || type === "row")?.type !== "title");
  return {
    innerGap: parting - 1,
    isUnbroken: !isShort && blocks.some(({ length }) => length >= 2 * rows),
    title: entries.some(({ isBare }) => isBare) ? "bare" : titled * 2 > blocks.length ? "worded" : undefined,
  };
}
