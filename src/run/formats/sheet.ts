// A sheet of a workbook. A split holds its rows as CSV.
import { range } from "../../core/lists.js";
import { asUtf8, stringBytes } from "../../io/bytes.js";
import { isFilled, isHeaderAgain } from "../../read/lines/rows.js";
import { listedBatches, type ListedRecord } from "../../read/listed.js";
import { MAX_SAMPLED_ROWS, planRows } from "../../table/plan-rows.js";
import type { Opener } from "../board-file.js";
import { setupOf } from "../checkers.js";

const CELLS_AT_A_TIME = 64 * 1024;

export const openSheet: Opener = async ({ name, sheet }, request) => {
  const { csvField } = await import("../../io/csv-field.js");
  const lineOf = (cells: readonly string[]): string => asUtf8(`${cells.map(csvField).join()}\n`);
  const { height, rowAt } = sheet!;
  const { plan, place, header } = planRows(
    range(Math.min(height, MAX_SAMPLED_ROWS)).map(rowAt),
    "commas",
    name,
    request,
  );
  function* lists(): Generator<ListedRecord[]> {
    const list: ListedRecord[] = [];
    for (let line = place.line; line <= height; line++) {
      const cells = rowAt(line - 1);
      if (isHeaderAgain(cells, header)) place.skippedLines++;
      else if (cells.some(isFilled))
        list.push({ content: () => ({ value: cells }), bytes: () => stringBytes(lineOf(cells)), line });
      if (list.length * cells.length >= CELLS_AT_A_TIME) yield list.splice(0);
    }
    yield list;
  }
  return {
    plan,
    description: [],
    header: { hasMark: false, text: header ? lineOf(rowAt(place.line - 2)) : "", names: header ?? [] },
    place,
    batches: (engine, maxRecords) => listedBatches(lists(), setupOf(plan), engine, maxRecords),
  };
};
