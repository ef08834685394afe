// The first phase, for an array: whether it is one board or many.
import { GridcheckError } from "../../core/errors.js";
import { areaOf, LARGEST_AREA, type Shape, shapeName, squareOf } from "../../core/shape.js";
import type { Classes } from "../../engine/items.js";
import { lowestClass } from "../../find/classes.js";
import { Finder } from "../../find/finder.js";
import type { ByteStream } from "../../io/stream.js";
import type { NpyHeader } from "../../read/npy/header.js";
import { type NpyFormat, sampleNpy } from "../../read/npy/reader.js";
import type { Detected } from "../plan.js";
import type { Request } from "../request.js";
import { planValues } from "../sample.js";
import { type Axes, axesOf } from "./axes.js";

/** For an array of two dimensions, whose rows may each be a board. */
async function isOneBoard(
  stream: ByteStream,
  { type: item, dimensions: [rows = 0, columns = 0] }: NpyHeader,
  request: Request,
): Promise<boolean> {
  const shape = request.shape ?? request.plan?.size;
  if (shape) return areaOf(shape) !== columns && rows * columns === areaOf(shape);
  const finder = new Finder(request.kind, request);
  const sample = await sampleNpy(stream, { layout: "npy", item, items: columns, columns: undefined }, rows);
  return (
    rows * columns <= LARGEST_AREA &&
    finder.recognizer.areOneBoard(sample, { rows, columns }, (row) => finder.likeness(row))
  );
}

export function wrongShape(dimensions: readonly number[]): GridcheckError {
  return new GridcheckError(
    "unsupported",
    `the array's shape is (${dimensions.join(", ")}), but must be (N, cells) or (N, rows, columns), to which a Sudoku may add samples before or classes after`,
  );
}

function classesOf({ classes: count, side }: Axes, { offset, plan }: Request): Classes | undefined {
  return count === undefined ? undefined : { count, lowest: lowestClass(count, side, offset ?? plan?.notation.offset) };
}

export async function planNpy(
  stream: ByteStream,
  header: NpyHeader,
  request: Request,
): Promise<{ detected: Detected; format: NpyFormat; count: number }> {
  const { type: item, dimensions } = header;
  const isSingle = dimensions.length === 1 || (dimensions.length === 2 && (await isOneBoard(stream, header, request)));
  const axes = dimensions.length > 2 ? await axesOf(stream, header, request) : undefined;
  if (!axes && dimensions.length > 3) throw wrongShape(dimensions);
  const boards = axes ? [dimensions[0], axes.items / (axes.columns ?? 1), axes.columns] : dimensions;
  const [count = 0, rows = 0, columns] = isSingle ? [1, ...dimensions] : boards;
  const format: NpyFormat = {
    layout: "npy",
    item,
    items: rows * (columns ?? 1),
    columns,
    samples: axes?.samples,
    classes: axes && classesOf(axes, request),
  };
  const shape: Shape = columns ? { rows, columns } : (squareOf(rows) ?? { rows: 1, columns: rows });
  const records = request.plan ? [] : await sampleNpy(stream, format, count);
  const detected = planValues({ format: { layout: "npy" }, records, shape }, { ...request, samples: undefined })!;

  const given = request.shape ?? request.plan?.size;
  const { size, notation } = detected.plan;
  const fits = notation.squares
    ? rows === areaOf(size)
    : format.items === areaOf(size) && (columns ?? size.columns) === size.columns;
  if (fits && (given || (request.kind.codec.allows(size) && (columns || squareOf(rows)))))
    return { detected, format, count };
  const wanted = given ? `${shapeName(given)} boards` : "square boards: give their size with --size";
  throw new GridcheckError("unsupported", `an array of shape (${dimensions.join(", ")}) does not hold ${wanted}`);
}
