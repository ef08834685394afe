// The first phase, for text: which layout explains the sample best.
import type { Finder } from "../../find/finder.js";
import type { TextFormat } from "../../read/text/records.js";
import type { Layout } from "../detect.js";
import { headerOf } from "../plan.js";
import type { Request } from "../request.js";
import { findGrids } from "./grids.js";
import { findJson } from "./json.js";
import { findLines } from "./lines.js";
import { findMoves } from "./moves.js";
import { findProse } from "./prose.js";

export interface TextLayout extends Layout {
  format: TextFormat;
  /** Whole records in the sample. */
  count: number;
  /** The share of the sample that they account for. */
  explained: number;
}

const layouts = { json: findJson, lines: findLines, grids: findGrids, text: findProse, moves: findMoves };

/** Lines that explain this much need no rival. */
const ENOUGH_EXPLAINED = 0.7;
/** A line that could be a whole board or a row of a larger one is a whole board, so grids must win clearly. */
const GRIDS_HANDICAP = 0.6;

export function findTextLayout(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  const find = (layout: keyof typeof layouts): TextLayout | undefined => layouts[layout](text, ended, finder, request);
  if (request.layout) return find(request.layout as keyof typeof layouts);
  const first = find("json") ?? find("moves") ?? find("lines");
  const isTableOfProse = request.extract && first && headerOf(first.format);
  if (first && (first.explained > ENOUGH_EXPLAINED || isTableOfProse)) return first;
  // The rows of grids are of one width.
  const grids = request.anySize ? undefined : find("grids");
  return grids && grids.explained * GRIDS_HANDICAP > (first?.explained ?? 0) ? grids : first;
}
