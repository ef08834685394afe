// Cages straight from their JSON, where that is as plain as a program writes it. Parsing it would take longer than all else.
import type { Constraint } from "../../../core/constraint.js";
import { insertSorted, MAX_CAGED_CELLS } from "./cages.js";

const NUMBER = "(?:0|[1-9]\\d{0,3})";

function listOf(item: string): string {
  return `\\[${item}(?:, ?${item}){0,400}\\]`;
}

function cagesWith(cell: string): RegExp {
  const [sum, cells] = [`"sum": ?${NUMBER}`, `"cells": ?${listOf(cell)}`];
  return new RegExp(`^${listOf(`\\{(?:${sum}, ?${cells}|${cells}, ?${sum})\\}`)}$`);
}

const [INDICES, PAIRS, NAMES] = [NUMBER, `\\[${NUMBER}, ?${NUMBER}\\]`, `"[rR]${NUMBER}[cC]${NUMBER}"`].map(cagesWith);
const ZERO = 48;
const NINE = 57;
const CLOSING_BRACE = 125;
/** A letter that tells each key. The rest of the key is then skipped, and with it the s of "cells". */
const IN_SUM = 115;
const IN_CELLS = 101;

/** As `listedCages` reads them. Undefined for any other text, or where it would find a fault. */
export function cagesInText(text: string, side: number, baseOfPairs: number | undefined): Constraint[] | undefined {
  const areIndices = INDICES!.test(text);
  const base = areIndices ? 0 : NAMES!.test(text) ? 1 : PAIRS!.test(text) ? baseOfPairs : undefined;
  if (base === undefined || text.length > MAX_CAGED_CELLS) return undefined;
  const cages: Constraint[] = [];
  const limit = areIndices ? side * side : side;
  let cells: number[] = [];
  let isSum = false;
  let sum = 0;
  let row = -1;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === IN_SUM || code === IN_CELLS) {
      isSum = code === IN_SUM;
      at += isSum ? 'um":'.length : 'lls":['.length;
    } else if (code >= ZERO && code <= NINE) {
      let number = code - ZERO;
      while ((code = text.charCodeAt(++at)) >= ZERO && code <= NINE) number = 10 * number + code - ZERO;
      if (isSum) sum = number;
      else if (number < base || number - base >= limit) return undefined;
      else if (!areIndices && row < 0) row = number - base;
      else if (insertSorted(cells, areIndices ? number : row * side + number - base)) row = -1;
      else return undefined;
    }
    if (code !== CLOSING_BRACE) continue;
    if (sum === 0) return undefined;
    cages.push({ rule: "cage", number: cages.length + 1, cells, value: sum });
    cells = [];
  }
  return cages;
}
