import type { KindName } from "../boards/shape.js";
import type { Engine } from "../engine/engine.js";
import type { Generator } from "./options.js";
import { type GenerateSudokuOptions, sudokuGenerator } from "./sudoku.js";
import { type GenerateTourOptions, tourGenerator } from "./tour.js";

export type AnyGenerateOptions = GenerateSudokuOptions & GenerateTourOptions;

export const generators: Record<KindName, (options: AnyGenerateOptions, engine: Engine) => Generator> = {
  sudoku: sudokuGenerator,
  tour: tourGenerator,
};
